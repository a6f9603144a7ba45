import { runGit } from '../../src/git/runGit';
import { TestProject } from '../harness/TestProject';

const project = new TestProject().commitAll().write('package.json', '{}');
const cwd = project.dir;

test('a silent failure is an error, unless its exit code is an answer', async () => {
  const args = ['diff', '--quiet'];
  await expect(runGit({ cwd, args })).rejects.toThrow('git diff failed');
  expect((await runGit({ cwd, args, accepts: [1] })).code).toBe(1);
});

test("git's own variables reach it, whichever config they set", async () => {
  const env = {
    GIT_EDITOR: ':',
    GIT_CONFIG_PARAMETERS: "'core.hookspath'='hooks'",
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: 'credential.helper',
    GIT_CONFIG_VALUE_0: '',
    GIT_INDEX_FILE: project.path('.git/other'),
  };
  expect((await runGit({ cwd, env, args: ['config', '--get', 'core.hooksPath'] })).stdout).toBe('hooks\n');
  expect((await runGit({ cwd, env, args: ['ls-files'] })).stdout).toBe('');
});

test.each([
  ['', 'e69de29'],
  ['x\n', '587be6b'],
])('stdin %j is passed and closed', async (stdin, oid) => {
  expect((await runGit({ cwd, stdin, args: ['hash-object', '--stdin'] })).stdout).toMatch(oid);
});

test('a missing git is named', async () => {
  await expect(runGit({ cwd, args: ['status'], env: { PATH: cwd } })).rejects.toThrow('git was not found');
});
