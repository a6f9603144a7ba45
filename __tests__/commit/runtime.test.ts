import { SETTINGS, TestProject } from '../harness/TestProject';
import { HookedProject, hookedProject } from './HookedProject';

const RUN = '.rhachet-hooks/run';
const ARCHIVE = '.rhachet-hooks/archive.lock';
const LOCK = 'rhachet-hooks.lock.json';

test('a commit that first needs the runtime carries all of it, and a checkout of it is in sync', () => {
  const project = hookedProject().configure({
    roles: ['mechanic', 'guard'],
    brains: ['claudecode', 'codex'],
  });
  const { status, output } = project.commit('-a');
  expect([status, output]).toEqual([0, expect.stringContaining('  created .rhachet-hooks/\n')]);
  expect([project.status(), project.committed(RUN)]).toEqual(['', project.read(RUN)]);
  expect(project.cli('check').status).toBe(0);
});

test('a damaged or absent part is put back, and a pruned runtime leaves the commit and the folder', () => {
  const project = hookedProject({ brains: ['claudecode', 'codex'] });
  const run = project.read(RUN);
  project.write(RUN, 'formatted').remove(ARCHIVE).write('notes.txt', 'two\n');
  expect([project.commit('-a').status, project.status(), project.committed(RUN)]).toEqual([0, '', run]);
  expect(project.git('rev-parse', `HEAD:${ARCHIVE}`).stdout).toBe(project.git('hash-object', ARCHIVE).stdout);

  project.remove('.codex').configure({ brains: ['claudecode'], prune: true });
  expect([project.commit('-a').status, project.status()]).toEqual([0, '']);
  expect([project.has('.rhachet-hooks'), project.committed(RUN)]).toEqual([false, '']);
});

test('with no package.json, a change to the settings reaches the lock file of the same commit', () => {
  const project = new TestProject().remove('package.json');
  project.cli('init', '--roles', 'guard', '--hooks', 'codex');
  project
    .commitAll()
    .editJson('rhachet-hooks.json', (settings) => Object.assign(settings, { failMode: 'closed' }));
  project.git('add', 'rhachet-hooks.json');
  expect(project.cli('pre-commit').status).toBe(0);
  expect(project.git('show', ':rhachet-hooks.lock.json').stdout).toContain('"closed"');
  expect(project.git('diff').stdout).toBe('');
});

test.each(['.rhachet-hooks/', '*.lock.json'])(
  'a committed config brings its runtime, though git ignores %s',
  (pattern) => {
    const project = new HookedProject({ brains: ['claudecode', 'codex'] }).write(
      '.gitignore',
      `node_modules\n${pattern}\n`,
    );
    expect(project.init().stage('-A').commit().status).toBe(0);
    expect([project.committed(RUN), project.committed(LOCK)]).toEqual([
      project.read(RUN),
      project.read(LOCK),
    ]);
  },
);

test('the runtime stays out of git where every config that calls it does', () => {
  const project = new HookedProject({ brains: ['claudecode', 'codex'] });
  project.write('.gitignore', `node_modules\n.codex\n.rhachet-hooks\n${LOCK}\n`);
  expect(project.init().stage('-A').commit().status).toBe(0);
  expect([project.committed(RUN), project.committed(LOCK)]).toEqual(['', '']);
});

test("the project's ignore patterns miss the runtime's files, and hold for any other in its folder", () => {
  const project = new HookedProject({ brains: ['codex'] }).write(
    '.gitignore',
    'node_modules\nrun\n.env\n*.orig\n',
  );
  project.init().write('.rhachet-hooks/.env', 'KEY=1').write(`${RUN}.orig`, '').commitAll();
  const tracked = project.git('ls-files', '.rhachet-hooks').stdout.split('\n');
  expect(tracked.filter((path) => /\/(run|\.env|run\.orig)$/.test(path))).toEqual([RUN]);
});

test('sync replaces a part that is no text any more, and names the one file that a new role changes', () => {
  const project = hookedProject({ brains: ['codex'] });
  project.write(RUN, Uint8Array.of(0xff, 0xfe));
  expect([project.cli('sync').status, project.status()]).toEqual([0, '']);
  project.configure({ roles: ['mechanic', 'guard'] });
  expect(project.cli('sync').stdout).toContain(`updated ${ARCHIVE}\n`);
});

test('a fix that costs an entry its approval says so', () => {
  const project = hookedProject({ roles: ['mechanic', 'guard'], brains: ['codex'] });
  const { output } = project.configure({ failMode: 'closed' }).commit('-a');
  expect(output).toContain('.codex/hooks.json: Codex CLI skips a new or changed entry until');
});

test('deny rules in a file that git ignores stay out of the lock file, and stop no commit', () => {
  const project = new HookedProject({ brains: ['claudecode', 'codex'] }).write(
    '.gitignore',
    'node_modules\n.claude\n',
  );
  project.write(SETTINGS, { permissions: { deny: ['Read(~/diary/**)'] } }).init();
  expect(project.read('package.json')).not.toContain('permissions');
  project.configure({ roles: ['mechanic', 'permissions'] }).sync();
  expect([project.stage('-A').commit().status, project.status()]).toEqual([0, '']);
  expect(project.read(LOCK)).not.toContain('diary');
});

test('a commit that binds agents with plugins carries their settings and their parts', () => {
  const project = hookedProject().configure({
    brains: ['claudecode', 'opencode', 'pi', 'kilo', 'codebuddy'],
  });
  expect([project.commit('-a').status, project.status()]).toEqual([0, '']);
  const parts = ['index.cjs', 'run-pi', 'run-kilo'].map((name) => `.rhachet-hooks/${name}`);
  for (const file of [...parts, '.pi/settings.json', 'kilo.json', '.codebuddy/settings.json'])
    expect(project.committed(file)).toBe(project.read(file));
  expect(project.cli('check').status).toBe(0);
});
