import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { booting, HookedProject, roleOf } from '../commit/HookedProject';
import { CLEAN_ENV, CLI, newFolder, PRODUCT, SETTINGS, TestProject } from '../harness/TestProject';

const HOOK = '.git/hooks/pre-commit';

/** a role package is installed, and no role is named */
const start = (): TestProject =>
  new TestProject()
    .installRoles('acme', { mechanic: booting('old-hook'), reviewer: booting('review-hook') })
    .depend('rhachet-roles-acme', '1.0.0')
    .write(SETTINGS, {});

const expectUntouched = (project: TestProject): void =>
  expect([project.git('status', '--porcelain').stdout, project.has(HOOK)]).toEqual(['', false]);

test('bare, it shows what it found and a command that works, and writes nothing', () => {
  const project = start().installProduct().commitAll();
  const { stdout } = project.cli('init');
  expect(stdout).toMatch(/roles on offer +acme\/mechanic, acme\/reviewer, guard/);
  expect(stdout).toMatch(/agents here +claudecode\n/);
  expectUntouched(project);
  expect(
    project.cli(...(stdout.trim().split('npx --no-install rhachet-hooks ')[1] as string).split(' ')).status,
  ).toBe(0);
  expect(project.read(SETTINGS)).toContain('old-hook');
});

test('--roles records the roles, beside those that are there, and binds no hooks', () => {
  const project = start().commitAll();
  project.cli('init', '--roles', 'mechanic');
  expect(project.cli('init', '--roles', 'reviewer', 'mechanic').stdout).toContain('no hooks were bound');
  expect(project.readJson('package.json')['rhachet-hooks']).toEqual({ roles: ['mechanic', 'reviewer'] });
  expect([project.git('status', '--porcelain').stdout, project.has(HOOK)]).toEqual([
    ' M package.json\n',
    false,
  ]);
});

test('--hooks binds the linked roles to the detected agents', () => {
  const project = start();
  mkdirSync(project.path('.agent/repo=acme/role=reviewer'), { recursive: true });
  expect(project.cli('init', '--hooks').stdout).toContain(
    'the pre-commit line only warns until you run: npm install -D',
  );
  expect(project.read(SETTINGS).match(/\w+-hook/g)).toEqual(['review-hook']);
});

test('--hooks carries deny rules to another agent where no role is named', () => {
  const project = new TestProject().write(SETTINGS, { permissions: { deny: ['Bash(git push:*)'] } });
  expect(project.cli('init', '--hooks', 'claudecode').status).toBe(2);
  expect(project.cli('init', '--hooks', 'claudecode', 'codex').status).toBe(0);
  expect(project.cli('try', 'shell', 'git push', '--brain', 'codex', '--expect', 'blocked').status).toBe(0);
});

test('--hooks says what a config file needs to be bound', () => {
  const project = new TestProject().write('rhachet-hooks.config.ts', 'export default {};');
  expect(project.cli('init', '--hooks', 'claudecode').stderr).toContain(
    'to bind the hooks of rhachet-hooks.config.ts, add rhachet-hooks to the devDependencies',
  );
});

test.each([
  ['bin', false],
  ['node_modules/.bin', true],
])('--hooks with the command in a %s folder on the PATH asks for an install: %s', (name, asks) => {
  const folder = join(newFolder(), name);
  mkdirSync(folder, { recursive: true });
  symlinkSync(CLI, join(folder, 'rhachet-hooks'));
  const { status, stdout } = spawnSync(process.execPath, [CLI, 'init', '--roles', 'guard', '--hooks'], {
    cwd: start().path('.'),
    env: { ...CLEAN_ENV, PATH: `${folder}${delimiter}${CLEAN_ENV.PATH}` },
    encoding: 'utf8',
  });
  expect([status, stdout.includes('only warns until')]).toEqual([0, asks]);
});

test('--hooks with names binds only those agents, creates their files and records them', () => {
  const project = start().installProduct();
  const { stdout } = project.cli('init', '--roles', 'mechanic', '--hooks', 'anomaly/opencode', 'codex');
  expect(project.readJson('package.json')['rhachet-hooks']).toEqual({
    roles: ['mechanic'],
    brains: ['opencode', 'codex'],
  });
  expect(stdout).toContain('created .rhachet-hooks/: the runtime\n');
  expect(stdout).toContain('claudecode is here too, and is left alone');
  expect(stdout.match(/^before .*/gm)).toEqual([expect.stringMatching(/codex runs them: .*approve/)]);
  expect([project.read(SETTINGS), project.cli('check').status]).toEqual(['{}\n', 0]);
});

test('naming another agent keeps the one that was bound by detection', () => {
  const project = start().configure({ roles: ['mechanic'] });
  project.cli('sync');
  project.cli('init', '--hooks', 'copilot');
  expect(project.readJson('package.json')['rhachet-hooks'].brains).toEqual(['claudecode', 'copilot']);
  expect(project.read(SETTINGS)).toContain('COPILOT_CLI');
});

test.each([
  [['--roles', 'mechanic', '--hooks', 'clod'], /unknown agent "clod".*name one of claudecode, opencode/s],
  [['--roles', 'mechanik'], /^rhachet-hooks: unknown role "mechanik"/],
  [['--hooks'], /no role is named/],
])('%j is refused before anything is written', (args, message) => {
  const project = start().commitAll();
  expect(project.cli('init', ...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expectUntouched(project);
});

test('--dry-run says what a run then does, and a second run changes nothing', () => {
  const project = start().installProduct().commitAll();
  const args = ['init', '--roles', 'mechanic', '--hooks', 'claude', 'cursor'];
  const { stdout } = project.cli(...args, '--dry-run');
  expectUntouched(project);
  expect(project.cli(...args).stdout).toBe(stdout.replaceAll('would have ', ''));
  const hook = project.commitAll().read(HOOK);
  expect(project.cli(...args).stdout).toMatch(/^nothing to change\n/);
  expect([project.git('status', '--porcelain').stdout, project.read(HOOK)]).toEqual(['', hook]);
});

test('package.json keeps its BOM, tabs and line ends, with settings, a script and a task added at once', () => {
  const project = start().installProduct();
  const manifest = {
    ...project.readJson('package.json'),
    scripts: { up: 'rhachet upgrade' },
    'lint-staged': { '*': 'fmt' },
  };
  const textOf = (value: object): string =>
    `\uFEFF${JSON.stringify(value, null, '\t').replaceAll('\n', '\r\n')}`;
  project.write('package.json', textOf(manifest)).cli('init', '--roles', 'mechanic', '--hooks');
  const after = project.readJson('package.json');
  expect(after['lint-staged']['*']).toEqual(['fmt', expect.stringContaining('rhachet-hooks pre-commit')]);
  expect(after).toMatchObject({
    scripts: { postup: 'rhachet-hooks sync || exit 0' },
    'rhachet-hooks': { roles: ['mechanic'] },
  });
  expect(project.read('package.json')).toMatch(/^\uFEFF\{(\r\n\t+[^ \r\n][^\r\n]*)+\r\n\}$/);
});

test("our sync follows each script that runs rhachet's own, and those stay as they are", () => {
  const scripts = {
    'prepare:rhachet': 'rhachet init --hooks --roles mechanic',
    upgrade: 'npx rhachet upgrade',
    postupgrade: 'echo done',
    postinstall: 'rhachet init --hooks',
    link: 'rhachet init --roles mechanic',
  };
  const project = new HookedProject().editJson('package.json', (manifest) =>
    Object.assign(manifest, { scripts }),
  );
  expect(project.init().init().readJson('package.json').scripts).toEqual({
    ...scripts,
    'postprepare:rhachet': 'rhachet-hooks sync || exit 0',
    postupgrade: 'echo done && (rhachet-hooks sync || exit 0)',
    postinstall: 'rhachet init --hooks && (rhachet-hooks sync || exit 0)',
  });
});

test('outside of a repository it binds the hooks, and says what it left out', () => {
  const project = new HookedProject().remove('.git');
  expect(project.cli('init', '--hooks').stdout).toContain('this is no git repository');
  expect([project.read(SETTINGS).includes('old-hook'), project.has('.github')]).toEqual([true, false]);
});

test("under Yarn's Plug'n'Play, where no hook would run, it names the setting to change", () => {
  const project = new TestProject().depend('rhachet-hooks', '1').write('.pnp.cjs', '').commitAll();
  expect(project.cli('init', '--roles', 'guard', '--hooks', 'claudecode')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('nodeLinker node-modules'),
  });
  expectUntouched(project);
});

test("the docs' template line sets a project up, and fails no install where it cannot", () => {
  const docs = readFileSync(join(PRODUCT, 'docs/organisations.md'), 'utf8');
  const line = /"postprepare": "(.*?)"/.exec(docs)?.[1] ?? 'false';
  const runIn = (project: TestProject): number | null =>
    project.run('sh', ['-c', `PATH=node_modules/.bin:$PATH; ${line}`]).status;
  const [ready, production] = [new HookedProject(), new TestProject()];
  const unbuilt = new HookedProject().remove('node_modules/rhachet-roles-acme/index.js');
  expect([ready, production, unbuilt].map(runIn)).toEqual([0, 0, 0]);
  expect([ready.has(HOOK), unbuilt.has(HOOK)]).toEqual([true, false]);
});

test("the docs' template line counts as the sync after rhachet's, and so stays as the template has it", () => {
  const scripts = {
    prepare: 'rhachet init --hooks --roles mechanic',
    postprepare: 'rhachet-hooks init --hooks || exit 0',
  };
  const project = new HookedProject()
    .editJson('package.json', (manifest) => Object.assign(manifest, { scripts }))
    .init();
  expect(project.readJson('package.json').scripts).toEqual(scripts);
  expect(project.cli('check').stdout).not.toContain('notice');
});

test("a post script passes once the package is gone, also the first release's, and hides no failure of its own part", () => {
  const scripts = {
    prepare: 'rhachet init --hooks',
    postprepare: 'rhachet-hooks sync',
    postinstall: 'rhachet upgrade',
  };
  const project = new HookedProject().editJson('package.json', (manifest) =>
    Object.assign(manifest, { scripts }),
  );
  expect(project.cli('init', '--hooks').stdout).toMatch(/--hooks, in the script "prepare".*Drop that flag/);
  const after = project.readJson('package.json').scripts;
  const statusOf = (script: string): number | null => project.run('sh', ['-c', script]).status;
  expect([after.postprepare, after.postinstall].map(statusOf)).toEqual([0, 127]);
});

test('declined parts are recorded, and no later init brings them back', () => {
  const project = new HookedProject();
  project.cli('init', '--hooks', '--no-workflow', '--no-pre-commit');
  expect(project.readJson('package.json')['rhachet-hooks'].setup).toEqual({
    workflow: false,
    preCommit: false,
  });
  expect([project.init().has('.github'), project.has(HOOK)]).toEqual([false, false]);
});

test('with no package.json, it makes none, and a commit is synced by the rhachet-hooks on the PATH', () => {
  const project = new TestProject().remove('package.json').write('team.role.json', roleOf('old-hook'));
  expect(project.cli('init').stdout).toContain('to set it up, run: ');
  const { stdout } = project.cli('init', '--roles', './team.role.json', '--hooks', 'claudecode');
  expect(stdout).toContain('npm install --global');
  expect(project.readJson('rhachet-hooks.json').roles).toEqual(['./team.role.json']);
  expect(project.has('package.json')).toBe(false);
  expect(project.read('.github/workflows/rhachet-hooks.yml')).not.toMatch(/run:|setup-node/);

  const bin = newFolder();
  symlinkSync(CLI, join(bin, 'rhachet-hooks'));
  project.commitAll().write('team.role.json', roleOf('new-hook'));
  project.run('git', ['commit', '-am', 'work'], { env: { PATH: `${bin}:${CLEAN_ENV.PATH}` } });
  expect(project.git('show', `HEAD:${SETTINGS}`).stdout).toContain('new-hook');
});

test("the docs' pre-commit line for a template is the one that init writes", () => {
  const line = new HookedProject().init().read(HOOK).split('\n')[1];
  expect(readFileSync(join(PRODUCT, 'docs/organisations.md'), 'utf8')).toContain(`\n${line}\n`);
});

test('the role permissions comes with the first other agent, and stays out once the team has taken it out', () => {
  const project = new TestProject().write(SETTINGS, { permissions: { deny: ['Bash(git push:*)'] } });
  const rolesAfter = (...args: string[]): string[] => {
    expect(project.cli('init', ...args).status).toBe(0);
    return project.readJson('package.json')['rhachet-hooks'].roles;
  };
  expect(rolesAfter('--roles', 'guard', '--hooks', 'claudecode')).toEqual(['guard']);
  expect(rolesAfter('--hooks', 'codex')).toEqual(['guard', 'permissions']);
  project.editJson('package.json', (manifest) => manifest['rhachet-hooks'].roles.pop());
  for (const agents of [[], ['codex'], ['gemini']])
    expect(rolesAfter('--hooks', ...agents)).toEqual(['guard']);
});
