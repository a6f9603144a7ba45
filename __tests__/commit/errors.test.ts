import { symlinkSync, utimesSync } from 'node:fs';
import { SETTINGS } from '../harness/TestProject';
import { booting, expectFixed, HookedProject, roleOf } from './HookedProject';

const PACKAGE = 'node_modules/rhachet-roles-acme';

const withRoleFile = (): HookedProject =>
  new HookedProject({ roles: ['mechanic', './team.role.json'] })
    .write('team.role.json', roleOf('team-hook'))
    .write('package-lock.json', {})
    .init()
    .commitAll();

describe.each<[string, RegExp, (project: HookedProject) => unknown]>([
  ['not installed', /not installed/, (project) => project.remove(PACKAGE)],
  ['not built', /failed to load/, (project) => project.remove(`${PACKAGE}/index.js`)],
  [
    'older than the index asks for',
    /installed at 0.9.0/,
    (project) => project.installRoles('acme', { mechanic: booting('ancient-hook') }, '0.9.0'),
  ],
])('a role package that is %s', (_name, cause, spoil) => {
  let project: HookedProject;
  beforeAll(() => {
    project = withRoleFile();
    spoil(project);
  });

  test('lets another commit through, with one line, and the hooks stay', () => {
    const { status, output } = project.write('notes.txt', 'two\n').commit('-a');
    expect([status, output.split('\n')]).toEqual([0, [expect.stringMatching(cause), '']]);
    expect([project.committed(), project.status()]).toEqual([expect.stringContaining('old-hook'), '']);
  });

  test.each(['package.json', 'package-lock.json', 'team.role.json', SETTINGS])(
    'stops a commit of %s',
    (file) => {
      const { status, output } = project.write(file, `${project.read(file)}\n`).commit('-a');
      expect([status, output]).toEqual([1, expect.stringMatching(cause)]);
      expect(project.status()).toBe(` M ${file}\n`);
      project.git('checkout', '.');
    },
  );
});

test('an upgrade that is installed but half staged names the file to stage', () => {
  const lockAt = (version: string): object => ({ packages: { [PACKAGE]: { version } } });
  const project = new HookedProject().write('package-lock.json', lockAt('1.0.0')).init().commitAll();
  project.bump().write('package-lock.json', lockAt('2.0.0')).stage('package.json');
  expect(project.commit()).toMatchObject({
    status: 1,
    output: expect.stringContaining('to fix it: stage package-lock.json, if'),
  });
  expectFixed(project, project.stage('package-lock.json').commit());
});

test('a role file outside the repository stops no other commit', () => {
  const project = new HookedProject()
    .init()
    .configure({ roles: ['../team.role.json'] })
    .commitAll();
  expect(project.write('notes.txt', 'two\n').commit('-a')).toMatchObject({
    status: 0,
    output: expect.stringContaining('the hooks were not checked'),
  });
});

describe('a role file that is code', () => {
  const start = (): HookedProject =>
    new HookedProject({ roles: ['./team.role.mjs'] })
      .write(
        'team.role.mjs',
        "import command from './lib/command.mjs';\nexport default { slug: 'team', hooks: { onBrain: { onBoot: [{ command, timeout: 'PT5S' }] } } };\n",
      )
      .write('lib/command.mjs', "export default 'old-hook';\n")
      .init()
      .commitAll()
      .write('lib/command.mjs', "export default 'new-hook';\n");

  test('is synced once it is staged with what it imports', () => {
    const project = start();
    expectFixed(project, project.commit('-a'));
  });

  test('stops the commit where it is only partly staged', () => {
    const project = start().stage('lib').write('lib/command.mjs', "export default 'draft-hook';\n");
    const { status, output } = project.commit();
    expect([status, output]).toEqual([1, expect.stringMatching(/lib\/command.mjs: .* not staged/)]);
    expect(project.status()).toBe('MM lib/command.mjs\n');
  });

  test('keeps its unstaged hooks out of another commit', () => {
    const project = start().write('notes.txt', 'two\n').stage('notes.txt');
    expect(project.commit()).toMatchObject({ status: 0, output: expect.stringContaining('not staged') });
    expect(project.committed()).toContain('old-hook');
  });
});

describe('a package that links to itself', () => {
  const codeOf = (command: string): string =>
    `exports.getRoleRegistry = () => (${JSON.stringify({ slug: 'self', roles: [roleOf(command)] })});\n`;
  const age = (project: HookedProject, file: string): HookedProject => {
    utimesSync(project.path(file), new Date(2020, 1), new Date(2020, 1));
    return project;
  };
  const start = (main = 'dist/index.js'): HookedProject => {
    const project = new HookedProject({ roles: ['team'] }).depend('rhachet-roles-self', 'link:.');
    symlinkSync('..', project.path('node_modules/rhachet-roles-self'));
    project.editJson('package.json', (manifest) => Object.assign(manifest, { main }));
    project.write('.gitignore', 'node_modules\ndist\n').write('src/index.ts', '// old\n');
    return age(project, 'src/index.ts').write(main, codeOf('old-hook')).init().commitAll();
  };

  test('is synced from a fresh build', () => {
    const project = start().write('src/index.ts', '// new\n').write('dist/index.js', codeOf('new-hook'));
    expectFixed(project, project.write('notes.txt', 'newer than the build\n').commit('-a'));
  });

  test('keeps its entries under an old build, with a warning, while other roles are synced', () => {
    const project = start()
      .write('dist/index.js', codeOf('ancient-hook'))
      .write('src/index.ts', '// pulled\n');
    age(project, 'dist/index.js')
      .commitAll()
      .bump()
      .configure({ roles: ['team', 'mechanic'] });
    const { status, output } = project.commit('-a');
    expect([status, output]).toEqual([0, expect.stringContaining('is older than its src/index.ts')]);
    expect(project.committed().match(/\w+-hook/g)).toEqual(['old-hook', 'new-hook']);
  });

  test('warns when a source is committed unbuilt, and not on each commit after that', () => {
    const project = age(start(), 'dist/index.js').write('src/index.ts', '// new\n');
    expect(project.commit('-a').output).toContain('is older than its src/index.ts');
    expect(project.write('notes.txt', 'two\n').commit('-a')).toMatchObject({ status: 0, output: '' });
  });

  test('is never left as it is where it has no build', () => {
    const project = start('index.js')
      .write('index.js', codeOf('new-hook'))
      .write('src/index.ts', '// other\n');
    expectFixed(project, age(project, 'index.js').commit('-a'));
  });
});

describe.each([
  ['shared/team.role.json', ''],
  ['shared/team.role.js', 'module.exports = '],
])('the role file %s, in a submodule', (file, start) => {
  const declare = (project: HookedProject, command: string): HookedProject =>
    project.write(file, start + JSON.stringify(roleOf(command)));

  test('counts as the commit that is staged for it, and never as an older or edited checkout', () => {
    const project = declare(new HookedProject({ roles: [`./${file}`] }), 'old-hook');
    const inside = (...args: string[]): unknown => project.git('-C', 'shared', ...args);
    inside('init', '-q');
    inside('add', '-A');
    inside('commit', '-qm', 'old');
    declare(project.init().commitAll(), 'new-hook');
    inside('commit', '-qam', 'new');
    expectFixed(project, project.stage('shared').commit());

    const spoilers = [
      () => inside('checkout', '-q', 'HEAD~'),
      () => inside('checkout', '-q', '-') && declare(project, 'draft'),
    ];
    for (const spoil of spoilers) {
      spoil();
      const outcome = project.commit('--allow-empty');
      expect(outcome.output).toContain('the submodule shared differs');
      expectFixed(project, outcome, ' M shared\n');
    }
  });
});

test('on a branch from before the set-up, a commit of package.json or the config goes through', () => {
  const project = new HookedProject().init().write('package.json', {}).write(SETTINGS, {}).stage('-A');
  expect(project.commit()).toMatchObject({ status: 0, output: expect.stringContaining('nothing to check') });
});

test('a project that a sparse checkout leaves out stops no commit, but a wrong --cwd by hand is an error', () => {
  const project = new HookedProject()
    .write('app/package.json', { 'rhachet-hooks': { roles: ['./team.role.json'] } })
    .write('app/team.role.json', roleOf('team-hook'));
  project.cli('init', '--cwd', 'app', '--hooks', 'claudecode');
  project.commitAll().git('sparse-checkout', 'set', 'other');
  expect(project.write('notes.txt', 'two\n').commit('-a')).toMatchObject({
    status: 0,
    output: expect.stringContaining('app is not checked out'),
  });
  expect(project.cli('pre-commit', '--cwd', 'app').status).toBe(2);
});
