import { SETTINGS, type TestProject } from '../harness/TestProject';
import { handWritten, hooksOf, ROOT, SCRIPT } from '../health/healthKit';

const OK = `${ROOT}/hooks/ok.sh`;

const stageAndCheck = (project: TestProject): ReturnType<TestProject['cli']> => {
  project.git('add', '-A');
  return project.cli('pre-commit');
};

test.each<[string, (project: TestProject) => unknown, string]>([
  ['removes the script', (project) => project.remove('hooks/ok.sh'), 'hooks/ok.sh is not in the repository'],
  ['takes its mode', (project) => project.run('chmod', ['-x', 'hooks/ok.sh']), 'is not executable in git'],
  ['gives it CRLF', (project) => project.write('hooks/ok.sh', SCRIPT.replaceAll('\n', '\r\n')), 'CRLF'],
  [
    'adds a dead hook',
    (project) => project.write(SETTINGS, hooksOf([OK], { matcher: 'bash' })),
    'no tool "bash"',
  ],
])('a commit that %s is stopped, in a project with no role', (_name, change, problem) => {
  const project = handWritten(hooksOf([OK])).commitAll();
  change(project);
  expect(stageAndCheck(project)).toMatchObject({ status: 1, stdout: expect.stringContaining(problem) });
});

test('a commit that breaks a file which a script loads is stopped', () => {
  const project = handWritten(hooksOf([`python3 ${ROOT}/hooks/h.py`]))
    .write('hooks/h.py', 'from lib import kit\n')
    .write('hooks/lib/kit.py', 'pass\n')
    .commitAll();
  expect(stageAndCheck(project.write('hooks/lib/kit.py', 'def f():\n    pass\n')).status).toBe(0);
  expect(stageAndCheck(project.write('hooks/lib/kit.py', 'def f()\n    pass\n'))).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('kit.py'),
  });
});

test('a hook that was broken before stops no commit, not even one of its config', () => {
  const project = handWritten(hooksOf(['./gone.sh'])).commitAll();
  expect(stageAndCheck(project.write('notes.txt', 'one'))).toMatchObject({ status: 0, output: '' });
  expect(stageAndCheck(project.write(SETTINGS, hooksOf([OK, './gone.sh'])))).toMatchObject({
    status: 0,
    output: '',
  });

  const { status, stdout } = stageAndCheck(project.write(SETTINGS, hooksOf(['./gone.sh', './also-gone.sh'])));
  expect(status).toBe(1);
  expect(stdout).toContain('✗ 1 hook cannot run');
  expect(stdout).toContain('also-gone.sh');
});

test('a script that is there but not staged counts as absent', () => {
  const project = handWritten(hooksOf([OK])).commitAll();
  project
    .write('hooks/new.sh', SCRIPT, 0o755)
    .write(SETTINGS, hooksOf(['./hooks/new.sh']))
    .git('add', SETTINGS);
  expect(project.cli('pre-commit').status).toBe(1);
  expect(stageAndCheck(project).status).toBe(0);
});

test("a role's new hook with no script is stopped before anything is written, and an old one is not", () => {
  const role = (...commands: string[]): object => ({
    slug: 'team',
    hooks: { onBrain: { onStop: commands.map((command) => ({ command })) } },
  });
  const project = handWritten({})
    .write('team.role.json', role('./old.sh'))
    .write('rhachet-hooks.json', { roles: ['./team.role.json'] });
  project.cli('sync');
  const synced = project.commitAll().read(SETTINGS);
  expect(stageAndCheck(project.write('team.role.json', role('./old.sh', './new.sh'))).status).toBe(1);
  expect(project.read(SETTINGS)).toBe(synced);
  expect(stageAndCheck(project.write('new.sh', SCRIPT, 0o755)).status).toBe(0);
  expect(project.read(SETTINGS)).toContain('./new.sh');
});

test('a merge is not blamed for what the other branch broke', () => {
  const project = handWritten(hooksOf([OK])).commitAll();
  project.git('switch', '-qc', 'other');
  project.remove('hooks/ok.sh').commitAll().git('switch', '-q', 'main');
  project.git('merge', '--no-ff', '--no-commit', 'other');
  expect(project.has('hooks/ok.sh')).toBe(false);
  expect(project.cli('pre-commit').status).toBe(0);
});

test.each<[string, (project: TestProject) => unknown]>([
  ['script', (project) => project.run('chmod', ['-x', 'shared/real.sh'])],
  ['config', (project) => project.write('shared/agent.json', hooksOf(['./gone.sh']))],
])('a commit that breaks a %s behind a link is stopped', (_name, change) => {
  const project = handWritten(hooksOf([`${ROOT}/hooks/link.sh`]), 'shared/agent.json')
    .write('shared/real.sh', SCRIPT, 0o755)
    .write('.claude/notes.md', '');
  project.run('ln', ['-s', '../shared/real.sh', 'hooks/link.sh']);
  project.run('ln', ['-s', '../shared/agent.json', SETTINGS]);
  expect(project.commitAll().cli('check').status).toBe(0);
  change(project);
  expect([stageAndCheck(project).status, project.cli('check').status]).toEqual([1, 1]);
});

test('an ignore rule that is not staged excuses no script', () => {
  const project = handWritten(hooksOf([OK])).commitAll();
  project
    .write(SETTINGS, hooksOf(['./mine.sh']))
    .write('.gitignore', 'mine.sh\n')
    .git('add', SETTINGS);
  expect(project.cli('pre-commit').status).toBe(1);
  expect(stageAndCheck(project).status).toBe(0);
});
