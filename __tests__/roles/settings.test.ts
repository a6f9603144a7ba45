import { setTimeout as sleep } from 'node:timers/promises';
import { findProjectRoot } from '../../src/project/findProject';
import { declare, expectError, group, owned, placesOf } from '../harness/claudeSettings';
import { PRODUCT, SETTINGS, TestProject } from '../harness/TestProject';

const OWN = 'rhachet-hooks.json';
const ROLE = { slug: 'team', hooks: { onBrain: { onStop: [declare('echo done')] } } };

/** a synced project with no package.json */
const plainProject = (): TestProject => {
  const project = new TestProject()
    .remove('package.json')
    .write('team.role.json', ROLE)
    .write(OWN, { roles: ['./team.role.json'], brains: ['claudecode'] });
  expect(project.cli('sync').status).toBe(0);
  return project;
};

test('a project with no package.json syncs from rhachet-hooks.json, and never gets one', () => {
  const project = plainProject().write('src/main.py', '');
  expect(placesOf(project)).toEqual(['Stop * echo done']);
  expect(project.cliWith({ cwd: 'src' }, 'check').status).toBe(0);
  expect(project.write(OWN, { brains: ['claudecode'] }).cli('sync').status).toBe(0);
  expect(project.read(SETTINGS)).not.toContain('echo done');
  expect(project.has('package.json')).toBe(false);
});

test('settings that are in two places, mistyped, blank or gone are an error', () => {
  const project = plainProject();
  expectError(project.write('package.json', { 'rhachet-hooks': {} }), [
    'package.json:2',
    `both here and in ${OWN}`,
  ]);
  expectError(project.write('package.json', ' \n'), ['package.json', 'is empty']);
  project.remove('package.json');
  expectError(project.write(OWN, { setup: { precommit: false } }), [
    `${OWN}:3`,
    'setup.precommit',
    'preCommit',
  ]);
  expectError(project.write(OWN, '\uFEFF'), [OWN, 'is empty']);
  expectError(project.remove(OWN), [`no package.json or ${OWN}`]);
});

test('a file that declares hooks and was cut short is an error, and the hooks stay', () => {
  const project = new TestProject()
    .installProduct()
    .useMechanic({ onStop: [declare('./a')] })
    .configure({ roles: ['mechanic', './a.role.json', './b.role.mjs'], brains: ['claudecode'] })
    .write('a.role.json', ROLE)
    .write('b.role.mjs', "export default { slug: 'b' };")
    .write('rhachet-hooks.config.ts', 'export default { hooks: [] };');
  expect(project.cli('sync').status).toBe(0);
  for (const [file, text] of [
    ['package.json', '{}\n'],
    ['a.role.json', ''],
    ['b.role.mjs', '\n'],
    ['rhachet-hooks.config.ts', "// hooks\nimport 'node:fs';\n"],
  ] as const) {
    const whole = project.read(file);
    expectError(project.write(file, text), [file]);
    project.write(file, whole);
  }
});

describe('from inside packages/a/src, the project is', () => {
  const conflicted = '{\n<<<<<<< ours\n"rhachet-hooks": {}\n=======\n>>>>>>> theirs\n}';
  const tagged = { hooks: { Stop: [group('*', owned('./a'))] } };
  const workspace = { 'packages/a/package.json': { devDependencies: { 'rhachet-hooks': '1.0.0' } } };

  test.each<[string, string, Record<string, string | object>]>([
    ['.', 'its settings', { ...workspace, 'package.json': { 'rhachet-hooks': {} } }],
    ['.', 'settings in a conflict', { ...workspace, 'package.json': conflicted }],
    ['.', OWN, { ...workspace, [OWN]: {}, [`packages/a/${SETTINGS}`]: {} }],
    ['.', 'its owned entries', { ...workspace, [SETTINGS]: tagged }],
    ['.', 'its lock file', { ...workspace, 'rhachet-hooks.lock.json': {} }],
    ['packages/a', 'nearer settings', { [SETTINGS]: tagged, [`packages/a/${OWN}`]: {} }],
    ['packages/a', 'a package.json, before any set-up', { ...workspace, 'package.json': {} }],
    ['.', 'the repository, with nothing else', {}],
  ])('%s, by %s', (root, _why, files) => {
    const project = new TestProject().remove('package.json').write('packages/a/src/x', '');
    for (const [file, content] of Object.entries(files)) project.write(file, content);
    expect(findProjectRoot({ cwd: project.path('packages/a/src') })).toBe(project.path(root));
  });
});

test('with no package.json, list, try and the library work, and code is cached in the git folder', async () => {
  const project = plainProject()
    .write('code.role.ts', `export default ${JSON.stringify({ ...ROLE, slug: 'code' })} as object;`)
    .write(OWN, { roles: ['./code.role.ts'], brains: ['claudecode'] });
  await sleep(30);
  const script = `require(${JSON.stringify(PRODUCT)}).syncHooks().then((plan) => console.log(plan.roles[0].author))`;
  expect(project.run(process.execPath, ['-e', script]).output).toBe('rhachet-hooks:file/code\n');
  expect(project.commitAll().cli('list').stdout).toContain('echo done');
  expect(project.cli('try', 'stop')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('echo done'),
  });
  expect(project.has('.git/rhachet-hooks/cache/roles-code.role.ts.json')).toBe(true);
  expect(project.git('status', '--porcelain', '--ignored').stdout).toBe('');
});

test.each(['rhachet_hooks', 'rhachetHooks', 'ratchet-hooks', 'rhachet-hook'])(
  'settings under the key %s are an error, and not a reason to remove the guards',
  (key) => {
    const project = new TestProject({ [key]: { roles: ['guard'] } });
    expectError(project, ['package.json:4', key, 'rename it to "rhachet-hooks"']);
  },
);
