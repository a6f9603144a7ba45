import { mkdirSync, symlinkSync } from 'node:fs';
import { readRhachetScripts } from '../../src/roles/readRhachetScripts';
import { listWords } from '../../src/shell/listWords';
import {
  declare,
  expectError,
  group,
  kindsOf,
  owned,
  placesOf,
  projectWith,
  reportOf,
} from '../harness/claudeSettings';
import { type Json, SETTINGS, TestProject } from '../harness/TestProject';

const stop = (command: string): object => ({ onStop: [declare(command)] });
const authorsOf = (project: TestProject, ...flags: string[]): string[] =>
  reportOf(project, ...flags).roles.map(({ author }: Json) => author);

const unnamed = (): TestProject =>
  new TestProject()
    .installRoles('acme', { mechanic: stop('./m'), driver: stop('./d'), reviewer: stop('./r') })
    .depend('rhachet-roles-acme', '^1.0.0')
    .write(SETTINGS, {});

test('named roles are the union of the flag, the setting and the scripts', () => {
  const project = unnamed().configure({ roles: ['acme/driver'] });
  project.editJson('package.json', (manifest) =>
    Object.assign(manifest, { scripts: { prepare: 'rhachet init --roles mechanic' } }),
  );
  expect(authorsOf(project, '--roles', 'reviewer,driver')).toEqual(
    ['driver', 'mechanic', 'reviewer'].map((role) => `repo=acme/role=${role}`),
  );
});

test.each([
  ['npm run build && rhachet init --hooks --roles a b && echo c', ['a', 'b']],
  ['npx rhachet@latest init --roles=a,b --keys > /dev/null 2>&1', ['a', 'b']],
  ['if [ -e .git ]; then ./node_modules/.bin/rhx init --roles "a b"; fi', ['a', 'b']],
  ['rhachet roles link --repo r --role a; rhachet roles link --repo .this --role any', ['r/a']],
  ['rhachet init --roles a $MORE # b', ['a']],
  ['echo rhachet init --roles a; echo "rhachet init --roles b"', []],
  ['rhachet init --roles a::flow -b +c,-d --hooks e', ['a', 'c']],
  ['pnpm --filter docs exec rhachet init --roles a; yarn workspace docs rhachet init --roles b', []],
  ['cd docs && rhachet init --roles a', []],
  ['rhachet-hooks sync --roles a', []],
])('the script %s names %j', (script, roles) => {
  const found = readRhachetScripts({ scripts: { script }, listWords });
  expect(found.flatMap((each) => each.roles)).toEqual(roles);
});

test('links serve only where nothing is named, and do not count for pruning', () => {
  const project = unnamed();
  for (const link of ['repo=acme/role=driver', 'repo=.this/role=any', 'repo=gone/role=old'])
    project.write(`.agent/${link}/readme.md`, '');
  expect(authorsOf(project)).toEqual(['repo=acme/role=driver']);
  expect(authorsOf(project, '--roles', 'mechanic')).toEqual(['repo=acme/role=mechanic']);
  expectError(project, ['pruning with no named role'], '--prune');
});

test('a role that is not named but owns entries is kept current, until --prune', () => {
  const project = unnamed();
  project.cli('sync', '--roles', 'mechanic', 'driver');
  project
    .configure({ roles: ['mechanic'] })
    .installRoles('acme', { mechanic: stop('./m'), driver: stop('./d2') }, '1.1.0');
  expect(project.cli('sync').stdout).toMatch(/kept current.*acme\/driver.*--prune/);
  expect(placesOf(project)).toEqual(['Stop * ./m', 'Stop * ./d2']);
  project.cli('sync', '--prune');
  expect(placesOf(project)).toEqual(['Stop * ./m']);
});

test('the entries of a role that nothing provides go without asking', () => {
  const gone = ['repo=gone/role=old', 'rhachet-hooks:file/old'].map((author) => owned('./old', { author }));
  expect(kindsOf(projectWith({}, { Stop: [group('*', ...gone)] }))).toEqual(['orphan', 'orphan']);
});

test('a name in two packages is an error that lists both', () => {
  const project = projectWith(stop('./a'))
    .installRoles('other', { mechanic: stop('./b') })
    .depend('rhachet-roles-other', '1.0.0');
  expectError(project, ['in more than one package', 'acme/mechanic, other/mechanic']);
});

test("a package's role takes the bare name of a built-in one, which keeps its full name", () => {
  const project = unnamed().installRoles('acme', { guard: stop('./g') });
  expect(authorsOf(project, '--roles', 'guard')).toEqual(['repo=acme/role=guard']);
  expect(authorsOf(project, '--roles', 'rhachet-hooks/guard')).toEqual(['rhachet-hooks:guard']);
});

test('an invalid role that is not in use stops nothing', () => {
  const project = unnamed().installRoles('acme', { mechanic: stop('./m'), broken: { onStop: 7 } });
  expect(project.cli('sync', '--roles', 'mechanic').status).toBe(0);
});

test.each([
  ['team.role.json', (role: string) => role],
  ['team.role.js', (role: string) => `module.exports = ${role};`],
  ['team.role.mjs', (role: string) => `export default ${role};`],
  ['team.role.ts', (role: string) => `const role: object = ${role};\nexport { role };`],
])('%s holds one role, and an edit to it is seen at once', (file, wrap) => {
  const project = unnamed().configure({ roles: [`./${file}`] });
  for (const command of ['./one', './two']) {
    project
      .write(file, wrap(JSON.stringify({ slug: 'team', hooks: { onBrain: stop(command) } })))
      .cli('sync');
    expect(placesOf(project)).toEqual([`Stop * ${command}`]);
  }
  expect(authorsOf(project)).toEqual(['rhachet-hooks:file/team']);
});

test('a role file that is absent or wrong is named, with its line', () => {
  const project = unnamed().configure({ roles: ['./team.role.json'] });
  expectError(project, ['package.json:9: the role file ./team.role.json does not exist']);
  project.write('team.role.json', {
    slug: 'team',
    hooks: { onBrain: { onStop: [{ command: 'x', timeout: '5' }] } },
  });
  expectError(project, ['team.role.json:8: role "team": hooks.onBrain.onStop[0].timeout']);
});

describe('in a monorepo', () => {
  const member = {
    name: 'member',
    devDependencies: { 'rhachet-roles-acme': '1.0.0' },
    'rhachet-hooks': { roles: ['mechanic'] },
  };

  test('a package finds hoisted roles, from any of its folders', () => {
    const project = new TestProject()
      .installRoles('acme', { mechanic: stop('./m') })
      .write('packages/a/package.json', member);
    project.write(`packages/a/${SETTINGS}`, {}).write('packages/a/src/keep', '');
    expect(project.cliWith({ cwd: 'packages/a/src' }, 'sync').status).toBe(0);
    expect(project.read(`packages/a/${SETTINGS}`)).toContain('./m');
  });

  test.each(['npm', 'pnpm'])('the root keeps a role that only a %s workspace depends on', (manager) => {
    const project = new TestProject(manager === 'npm' ? { workspaces: ['packages/*'] } : {});
    if (manager === 'pnpm') project.write('pnpm-workspace.yaml', "packages:\n  - 'packages/*'\n");
    project.installRoles('acme', { mechanic: stop('./m') }).write('packages/a/package.json', member);
    project.write(SETTINGS, { hooks: { Stop: [group('*', owned('./m'))] } }).cli('sync');
    expect(placesOf(project)).toEqual(['Stop * ./m']);
  });
});

test('a package that links to itself provides its own roles, once it is built', () => {
  const project = new TestProject({ name: 'rhachet-roles-self', version: '1.0.0', main: 'dist/index.js' });
  project
    .depend('rhachet-roles-self', 'link:.')
    .configure({ roles: ['own'] })
    .write(SETTINGS, {});
  mkdirSync(project.path('node_modules'));
  symlinkSync('..', project.path('node_modules/rhachet-roles-self'));
  expectError(project, ['rhachet-roles-self 1.0.0 failed to load', 'build the linked package']);
  for (const command of ['./one', './two']) {
    const registry = { slug: 'self', roles: [{ slug: 'own', hooks: { onBrain: stop(command) } }] };
    project
      .write('dist/index.js', `exports.getRoleRegistry = () => (${JSON.stringify(registry)});`)
      .cli('sync');
    expect(placesOf(project)).toEqual([`Stop * ${command}`]);
  }
});

test('a role that is not named is still kept once Claude Code has dropped the tags of all its hooks', () => {
  const stops = (...commands: string[]): object => ({ onStop: commands.map((command) => declare(command)) });
  const entries = ['./a', './b', './c'].map((command) => owned(command, { author: undefined }));
  const project = projectWith({}, { Stop: [group('*', ...entries)] }).installRoles('acme', {
    mechanic: stops('./a'),
    driver: stops('./b'),
    twin: stops('./a'),
    half: stops('./c', './d'),
    other: { onBoot: [declare('./c')] },
  });
  expect(authorsOf(project)).toEqual(['repo=acme/role=driver', 'repo=acme/role=mechanic']);
});

test('"audit": true names no role, so the links still serve, and pruning is still refused', () => {
  const project = unnamed().installProduct().configure({ audit: true });
  mkdirSync(project.path('.agent/repo=acme/role=driver'), { recursive: true });
  expect(authorsOf(project)).toEqual(['repo=acme/role=driver', 'rhachet-hooks:auditor']);
  expectError(project, ['pruning with no named role'], '--prune');
});

test('an untagged entry binds no role that only shares it with another, or declares another timeout', () => {
  const stops = (...commands: string[]): object => ({ onStop: commands.map((command) => declare(command)) });
  const untagged = (command: string): object => owned(command, { author: undefined });
  const handWritten = owned('./mine', { author: undefined, timeout: 99 });
  const tagged = owned('./d', { author: 'repo=acme/role=tagged' });
  const entries = [untagged('./a'), untagged('./b'), untagged('./c'), tagged, handWritten];
  const project = projectWith({}, { Stop: [group('*', ...entries)] }).installRoles('acme', {
    mechanic: {},
    part: stops('./a'),
    whole: stops('./a', './b'),
    tagged: stops('./c', './d'),
    sharer: stops('./c'),
    stranger: stops('./mine'),
  });
  expect(authorsOf(project)).toEqual(['mechanic', 'tagged', 'whole'].map((role) => `repo=acme/role=${role}`));
  project.cli('sync');
  const { hooks } = project.readJson(SETTINGS).hooks.Stop[0];
  expect([hooks.length, hooks.at(-1)]).toEqual([5, handWritten]);
});

test('in a sparse checkout, a role that an absent workspace may provide is not taken for gone', () => {
  const project = projectWith({ onStop: [declare('true')] })
    .installRoles('far', { reviewer: { onStop: [declare('echo far')] } })
    .editJson('package.json', (manifest) => Object.assign(manifest, { workspaces: ['packages/*'] }))
    .write('packages/a/package.json', { devDependencies: { 'rhachet-roles-far': '1.0.0' } })
    .sync('--roles', 'reviewer')
    .commitAll();
  project.git('sparse-checkout', 'set', '.claude');
  expectError(project, ['repo=far/role=reviewer owns hooks here', 'sparse checkout']);
  project.git('sparse-checkout', 'disable');
  expect(project.remove('packages').sync().read(SETTINGS)).not.toContain('echo far');
});
