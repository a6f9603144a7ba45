// biome-ignore-all lint/suspicious/noTemplateCurlyInString: A role's commands have variables in braces.
import { cpSync } from 'node:fs';
import { type Json, PRODUCT, SETTINGS, TestProject } from '../harness/TestProject';
import { library } from '../library/library';

const TESTS = 'rhachet-hooks.test.json';
const GATE = '#!/bin/sh\nif grep -q alpha; then echo no >&2; exit 2; fi\n';
const BLOCKED = { try: ['shell', 'echo alpha'], expect: 'blocked' };
const onTool = (command: string): object => ({ onTool: [{ command, filter: { what: 'Bash' } }] });
const roleOf = (command: string, slug = 'gate'): object => ({ slug, hooks: { onBrain: onTool(command) } });

const packageOf = (command: string, manifest: object = {}): TestProject =>
  new TestProject({ name: 'rhachet-roles-acme', version: '1.0.0', main: 'index.js', ...manifest })
    .write(
      'index.js',
      `exports.getRoleRegistry = () => ({ slug: 'acme', roles: [{ slug: 'gate', hooks: { onBrain: { onTool: [{ command: ${command} }] } } }] });`,
    )
    .write('hooks/gate.sh', GATE, 0o755)
    .write(TESTS, { cases: [BLOCKED] });

const statusesOf = (project: TestProject, cwd = '.'): (number | null)[] =>
  [['check'], ['test'], ['try', 'shell', 'echo alpha', '--expect', 'blocked']].map(
    (args) => project.cliWith({ cwd }, ...args).status,
  );

test.each([
  ["'${ROLE_ROOT}/hooks/gate.sh'", {}],
  ["__dirname + '/hooks/gate.sh'", { exports: './index.js', main: undefined }],
  ["'node_modules/rhachet-roles-acme/hooks/gate.sh'", {}],
])('a package whose command is %s is checked and played with no link to itself', (command, manifest) => {
  const project = packageOf(command, manifest).commitAll();
  expect(statusesOf(project)).toEqual([0, 0, 0]);
  expect(project.git('status', '--porcelain').stdout).toBe('');
});

test.each<[string, (project: TestProject) => unknown]>([
  [
    '"files"',
    (project) =>
      project.editJson('package.json', (json: Json) => Object.assign(json, { files: ['index.js'] })),
  ],
  ['.npmignore', (project) => project.write('.npmignore', '*.sh\n')],
])('check fails on a script that %s leaves out of the package', (_name, leaveOut) => {
  const project = packageOf("'${ROLE_ROOT}/hooks/gate.sh'");
  leaveOut(project);
  expect(project.commitAll().cli('check')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/broken +package\.json .*\n.*`npm pack` leaves hooks\/gate\.sh out/),
  });
});

test("the library judges a repository's own roles as the command does", async () => {
  const project = packageOf("'${ROLE_ROOT}/hooks/gate.sh'", { files: ['index.js'] }).commitAll();
  expect((await library.checkHooks({ cwd: project.dir })).broken).toMatchObject([
    { code: 'script-unpacked' },
  ]);
});

test('check fails on a file that a packed script loads', () => {
  const project = packageOf("'node ${ROLE_ROOT}/main.js'", { files: ['index.js', 'main.js'] });
  project.write('main.js', "require('./lib/rules.js');").write('lib/rules.js', '');
  expect(project.commitAll().cli('check').stdout).toContain('leaves lib/rules.js out');
});

test("a script of the user's project is not missed, but the role's own is", () => {
  expect(packageOf("'./scripts/lint.sh'").commitAll().cli('check').status).toBe(0);
  expect(packageOf("'${ROLE_ROOT}/absent.sh'").commitAll().cli('check').status).toBe(1);
  expect(packageOf("'./hooks/gate.sh'").commitAll().cli('check').stdout).toContain('start its path with');
});

test('a package that is not built stops no check of the hooks that its repository uses', () => {
  const project = packageOf("'true'").remove('index.js');
  expect(project.cli('check')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('build the package'),
  });
  project.write(SETTINGS, { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'true' }] }] } });
  expect(project.cli('check')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('failed to load'),
  });
});

test.each([
  ['.', '.'],
  ['roles/gate', '.'],
  ['shared/gate', 'shared/gate'],
])('a role in the folder %s is checked and played from %s', (folder, cwd) => {
  const project = new TestProject()
    .remove('package.json')
    .write(`${folder}/gate.role.json`, roleOf('${ROLE_ROOT}/gate.sh'))
    .write(`${folder}/gate.sh`, GATE, 0o755)
    .write(`${folder}/${TESTS}`, { cases: [BLOCKED] });
  expect(statusesOf(project.commitAll(), cwd)).toEqual([0, 0, 0]);
  expect(statusesOf(project.remove(`${folder}/gate.sh`).commitAll(), cwd)).toEqual([1, 1, 1]);
});

test('a role is checked and played alone from its folder, in a project that binds others', () => {
  const project = new TestProject()
    .configure({ roles: ['./team.role.json'], brains: ['claudecode'] })
    .write('team.role.json', roleOf('true', 'team'))
    .write(TESTS, { cases: [{ ...BLOCKED, expect: 'allowed' }] })
    .write('roles/gate/gate.role.json', roleOf('${ROLE_ROOT}/gate.sh'))
    .write('roles/gate/gate.sh', GATE, 0o755)
    .write(`roles/gate/${TESTS}`, { cases: [BLOCKED] });
  expect(statusesOf(project.sync().commitAll(), 'roles/gate')).toEqual([0, 0, 0]);
  expect(statusesOf(project)).toEqual([0, 0, 1]);
  expect(statusesOf(project.remove('roles/gate/gate.sh').commitAll(), 'roles/gate')).toEqual([1, 1, 1]);
  expect(statusesOf(project)).toEqual([0, 0, 1]);
});

test('a role file that the settings leave out is not played', () => {
  const project = new TestProject().configure({ roles: [] }).write('gate.role.json', roleOf('exit 2'));
  expect(statusesOf(project.write(TESTS, { cases: [BLOCKED] }))).toEqual([2, 2, 2]);
});

test("a role's cases go red in a project that binds it once its guard is dead, whatever else refuses", () => {
  const folder = 'node_modules/rhachet-roles-acme';
  const project = new TestProject()
    .write(SETTINGS, { hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: 'exit 2' }] }] } })
    .useMechanic(onTool('${ROLE_ROOT}/gate.sh'))
    .write(`${folder}/gate.sh`, GATE, 0o755)
    .write(`${folder}/${TESTS}`, { cases: [BLOCKED, { ...BLOCKED, role: 'other' }] })
    .sync();
  expect(project.cli('test').stdout).toContain('1 passed, 1 skipped');
  project.write(`${folder}/gate.sh`, '#!/bin/sh\n');
  expect(project.cli('test')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(`${folder}/${TESTS}:3`),
  });
  project.write(TESTS, { cases: [BLOCKED, { ...BLOCKED, name: 'ours' }], skip: ['shell echo *'] });
  expect(project.cli('test').status).toBe(0);
});

test('the example role passes its cases, by itself and in three agents of a project that binds it', () => {
  const project = new TestProject().remove('package.json');
  cpSync(`${PRODUCT}/examples/tidy`, project.path('roles/tidy'), { recursive: true });
  expect(project.commitAll().cli('check').stdout).toMatchSnapshot();
  expect(project.cli('test').stdout).toMatchSnapshot();
  project.write('rhachet-hooks.json', {
    roles: ['./roles/tidy'],
    brains: ['claudecode', 'codex', 'opencode'],
  });
  expect(project.sync().commitAll().cli('test').stdout).toMatch(
    /in claudecode, opencode, codex\n\n5 passed\n$/,
  );
  expect(project.git('status', '--porcelain').stdout).toBe('');
});
