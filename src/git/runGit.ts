import { resolve } from 'node:path';
import { gitEnvOf, gitFailure } from './spawnGit';

interface GitCall {
  /** the top of the worktree: a hook's GIT_DIR makes git take any other folder for the top */
  cwd: string;
  args: string[];
  /** on top of this process's own; the place for a token, which must never be an argument */
  env?: Record<string, string>;
  stdin?: string | Buffer;
  /** the exit codes that are answers, besides 0 */
  accepts?: number[];
}

interface GitResult {
  code: number;
  stdout: string;
  stderr: string;
}

/** runs git as the user's shell would; an exit code that is not accepted is an error, also a silent one */
export const runGit = async (call: GitCall): Promise<GitResult> => {
  // where DEBUG is set as it loads, simple-git prints the whole environment, secrets included
  delete process.env.DEBUG;
  const { simpleGit } = await import('simple-git');
  const env = gitEnvOf(call.env);
  const outcome = { code: 0, stderr: '' };
  const git = simpleGit({
    baseDir: call.cwd,
    // by default it drops every GIT_* variable, and in a hook would then work on the wrong index
    allowEnvironment: Object.keys(env),
    allowConfig: ['*'],
    unsafe: { allowUnsafeConfigEnvCount: true, allowAbbreviatedOptions: true },
    completion: { onClose: true, onExit: false },
    // an empty string would leave stdin open
    input: () => Buffer.from(call.stdin ?? ''),
    // its own verdict goes by stderr, and its errors carry the arguments
    errors: (_error, { exitCode, stdErr }) => {
      outcome.code = exitCode;
      outcome.stderr = Buffer.concat(stdErr).toString();
      return undefined;
    },
  });
  const stdout = await git.env(env).raw(call.args);
  if (outcome.code !== 0 && !call.accepts?.includes(outcome.code))
    throw gitFailure({ args: call.args, stderr: outcome.stderr });
  return { ...outcome, stdout };
};

/** absolute: where git looks for hooks, which core.hooksPath may move, and the repository's own git folder */
export const findHooksFolder = async ({
  top,
}: {
  top: string;
}): Promise<{ hooks: string; gitFolder: string }> => {
  const { stdout } = await runGit({
    cwd: top,
    args: ['rev-parse', '--git-path', 'hooks', '--git-common-dir'],
  });
  const [hooks = '', gitFolder = ''] = stdout.split('\n');
  return { hooks: resolve(top, hooks), gitFolder: resolve(top, gitFolder) };
};
