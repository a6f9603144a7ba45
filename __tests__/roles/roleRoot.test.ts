// biome-ignore-all lint/suspicious/noTemplateCurlyInString: These strings hold the variables of hook commands.
import { mkdirSync, symlinkSync } from 'node:fs';
import type { DeclaredCommand } from '../../src/domain/DeclaredRole';
import { expandRoleRoot } from '../../src/roles/expandRoleRoot';
import { SETTINGS, TestProject } from '../harness/TestProject';
import { commandsOf, fire, refusing } from '../setup/sourceKit';

const P = '${CLAUDE_PROJECT_DIR}';

const expand = (hook: Omit<DeclaredCommand, 'event'>): unknown =>
  expandRoleRoot({ hooks: [{ event: 'onStop', ...hook }], folder: 'my role', others: [['/app', '.']] })[0];

test.each([
  ['${ROLE_ROOT}/a.sh', `"${P}/my role/a.sh"`],
  ['sh "$ROLE_ROOT/a.sh" $ROLE_ROOTS', `sh "${P}/my role/a.sh" $ROLE_ROOTS`],
  ["cat '${ROLE_ROOT}/a' '$ROLE_ROOT'", `cat "${P}/my role/a" '$ROLE_ROOT'`],
  ["cat '${ROLE_ROOT}/a b' '-f${ROLE_ROOT}'", `cat "${P}/my role/a"' b' '-f'"${P}/my role"`],
  [
    'echo "it\'s $(cat ${ROLE_ROOT}/a)" \\" ${ROLE_ROOT}',
    `echo "it's $(cat "${P}/my role/a")" \\" "${P}/my role"`,
  ],
  ['/app/a.sh /usr/app /application --in=/app', `"${P}/a.sh" /usr/app /application --in="${P}"`],
])('%s is quoted for its place', (command, wanted) =>
  expect(expand({ command })).toMatchObject({ command: wanted }),
);

test('a program with args, and PowerShell, get forms of their own', () => {
  expect(expand({ command: 'node', args: ['${ROLE_ROOT}/a.js'] })).toMatchObject({
    args: [`${P}/my role/a.js`],
  });
  expect(expand({ command: '${ROLE_ROOT}/a.ps1', shell: 'powershell' })).toMatchObject({
    command: `& "${P}/my role/a.ps1"`,
  });
});

const HOOKS =
  "{ onBrain: { onTool: [{ command: __dirname + '/gate.sh' }, { command: '${ROLE_ROOT}/gate.sh 2' }] } }";

test("a package behind pnpm's link is named by the link", () => {
  const real = 'node_modules/.pnpm/rhachet-roles-acme@1.0.0/node_modules/rhachet-roles-acme';
  const project = new TestProject()
    .write(`${real}/package.json`, { name: 'rhachet-roles-acme', version: '1.0.0' })
    .write(
      `${real}/index.js`,
      `exports.getRoleRegistry = () => ({ slug: 'acme', roles: [{ slug: 'a', hooks: ${HOOKS} }] });`,
    )
    .write(`${real}/gate.sh`, refusing('alpha'), 0o755)
    .depend('rhachet-roles-acme', '1.0.0')
    .configure({ roles: ['a'], brains: ['claudecode'] });
  symlinkSync(project.path(real), project.path('node_modules/rhachet-roles-acme'));
  const script = `"${P}/node_modules/rhachet-roles-acme/gate.sh"`;
  expect(commandsOf(project.sync())).toEqual([script, `${script} 2`]);
  expect(fire(project, 'alpha')).toEqual([2, 2]);
});

test('a role file above a project of a monorepo holds in Claude Code and in the runtime', () => {
  const top = new TestProject()
    .write('roles/team.role.js', `module.exports = { slug: 'team', hooks: ${HOOKS} };`)
    .write('roles/gate.sh', refusing('alpha'), 0o755)
    .write('app/rhachet-hooks.json', { roles: ['../roles/team.role.js'], brains: ['claudecode', 'codex'] });
  mkdirSync(top.path('app/.claude'));
  const app: TestProject = Object.assign(Object.create(top), { dir: top.path('app') });
  expect(app.sync().read(SETTINGS) + app.read('rhachet-hooks.lock.json')).not.toContain(top.dir);
  expect(fire(app, 'alpha')).toEqual([2, 2]);
  expect(app.cli('try', 'shell', 'echo alpha', '--brain', 'codex', '--expect', 'blocked').status).toBe(0);
});

test('a declaration that names the folder is still found, by a report and by import', () => {
  const role = { slug: 'team', hooks: { onBrain: { onStop: [{ command: 'sh ${ROLE_ROOT}/gone.sh' }] } } };
  const project = new TestProject()
    .write('roles/team.role.json', role)
    .configure({ roles: ['./roles/team.role.json'], brains: ['claudecode'] })
    .sync()
    .commitAll();
  expect(project.cli('check').output).toMatch(/roles\/team\.role\.json:7/);
  project
    .editJson(SETTINGS, ({ hooks }) => Object.assign(hooks.Stop[0].hooks[0], { timeout: 9 }))
    .cli('import');
  expect(project.readJson('roles/team.role.json').hooks.onBrain.onStop).toEqual([
    { command: 'sh ${ROLE_ROOT}/gone.sh', timeout: 'PT9S' },
  ]);
});
