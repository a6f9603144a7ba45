import { chmodSync } from 'node:fs';
import { CLEAN_ENV, type Outcome, SETTINGS } from '../harness/TestProject';
import { bumpedProject, HookedProject, hookedProject, roleOf } from './HookedProject';

/** Runs the CLI with a git that fails for the calls which match a shell pattern. */
const runFailing = (project: HookedProject, pattern: string, command = 'pre-commit'): Outcome => {
  const wrapper = `#!/bin/sh\ncase "$*" in ${pattern}) echo 'fatal: out of order' >&2; exit 128;; esac\nPATH=${CLEAN_ENV.PATH} exec git "$@"\n`;
  project.write('.git/bin/git', wrapper, 0o755);
  return project.cliWith({ env: { PATH: `${project.path('.git/bin')}:${CLEAN_ENV.PATH}` } }, command);
};

const COULD_NOT_TELL = { status: 2, stderr: expect.stringContaining('out of order') };

test.each(['diff*--cached*', 'ls-files*', 'ls-files*literal*hooks'])(
  'a commit that breaks a hook does not pass while `git %s` fails',
  (pattern) => {
    const project = new HookedProject({ roles: ['./team.role.json'], allowBroken: [] });
    project.write('team.role.json', roleOf('./hooks/boot.sh')).write('hooks/boot.sh', '#!/bin/sh\n', 0o755);
    chmodSync(project.init().commitAll().path('hooks/boot.sh'), 0o644);
    expect(runFailing(project.stage('-A'), pattern)).toMatchObject(COULD_NOT_TELL);
  },
);

test.each(['rev-parse*--verify*', 'ls-tree*', 'cat-file?blob*'])(
  'no fix is made while `git %s` cannot say what the last commit had',
  (pattern) => {
    const project = bumpedProject();
    expect(runFailing(project, pattern)).toMatchObject(COULD_NOT_TELL);
    expect(project.status()).toBe('M  package.json\n');
  },
);

test.each(['rev-list*', 'cat-file*'])(
  'uninstall deletes no config while `git %s` cannot say what it was',
  (pattern) => {
    const project = hookedProject();
    expect(runFailing(project, pattern, 'uninstall')).toMatchObject(COULD_NOT_TELL);
    expect([project.has(SETTINGS), project.status()]).toEqual([true, '']);
  },
);

test('a commit that does not touch the hooks goes on while git cannot read them, and is told so', () => {
  const project = hookedProject().write('notes.txt', 'two\n').stage('-A');
  expect(runFailing(project, 'cat-file*')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('the hooks were not checked'),
  });
});
