import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { promisify } from 'node:util';
import { CLEAN_ENV, CLI, SETTINGS } from '../harness/TestProject';
import { bumpedProject, expectFixed } from './HookedProject';

test('several runs at once all pass, and stage the fix', async () => {
  const project = bumpedProject();
  const run = (): Promise<unknown> =>
    promisify(execFile)(process.execPath, [CLI, 'pre-commit'], { cwd: project.dir, env: CLEAN_ENV });
  await Promise.all([run(), run(), run(), run()]);
  expectFixed(project, project.commit('--no-verify'));
});

test("it waits for another program's lock on the index", () => {
  const project = bumpedProject();
  // a git that lets go of the lock once a call has failed on it
  const wrapper = `#!/bin/sh\nPATH=${CLEAN_ENV.PATH}\ngit "$@" && exit\ncode=$?\nrm .git/index.lock\nexit $code\n`;
  project.write('.git/bin/git', wrapper, 0o755).write('.git/index.lock', '');
  const env = { PATH: `${project.path('.git/bin')}:${CLEAN_ENV.PATH}` };
  expect(project.cliWith({ env }, 'pre-commit').status).toBe(0);
  expectFixed(project, project.commit('--no-verify'));
});

test('a lock that stays is named, and the next commit finishes the job', () => {
  const project = bumpedProject().write('.git/index.lock', '');
  expect(project.cli('pre-commit')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('index.lock'),
  });
  expectFixed(project, project.remove('.git/index.lock').commit());
});

test('a disk that fills up stops the commit, and leaves the config and the index as they were', () => {
  const project = bumpedProject().setModel('x'.repeat(20_000));
  const before = project.read(SETTINGS);
  // a limit on file size fails a write half-way, as a full disk does
  expect(project.run('sh', ['-c', 'trap "" XFSZ; ulimit -f 8; git commit -m work'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`${SETTINGS}: it cannot be written`),
  });
  expect([project.read(SETTINGS), readdirSync(project.path('.claude'))]).toEqual([before, ['settings.json']]);
  expectFixed(project, project.commit(), ` M ${SETTINGS}\n`);
});
