import { resolve } from 'node:path';
import { gitEnvOf, gitFailure } from './spawnGit';

interface GitCall {
  /** This must be the top of the worktree, because a hook's GIT_DIR makes git take any folder for the top. */
  cwd: string;
  args: string[];
  /** These are added to this process's variables. A token belongs here, and never in an argument. */
  env?: Record<string, string>;
  stdin?: string | Buffer;
  /** These exit codes are answers, as 0 is. */
  accepts?: number[];
}

interface GitResult {
  code: number;
  stdout: string;
  stderr: string;
}

/** Runs git as the user's shell would. An exit code that is not accepted is an error, even a silent one. */
export const runGit = async (call: GitCall): Promise<GitResult> => {
  // If DEBUG is set as simple-git loads, it prints the whole environment, secrets included.
  delete process.env.DEBUG;
  const { simpleGit } = await import('simple-git');
  const env = gitEnvOf(call.env);
  const outcome = { code: 0, stderr: '' };
  const git = simpleGit({
    baseDir: call.cwd,
    // By default simple-git drops every GIT_* variable, so in a hook it would work on the wrong index.
    allowEnvironment: Object.keys(env),
    allowConfig: ['*'],
    unsafe: { allowUnsafeConfigEnvCount: true, allowAbbreviatedOptions: true },
    completion: { onClose: true, onExit: false },
    // An empty string would leave stdin open.
    input: () => Buffer.from(call.stdin ?? ''),
    // We judge the result ourselves, because simple-git goes by stderr and puts the arguments into its errors.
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

/** Gives the absolute paths of the hooks folder, which core.hooksPath may move, and of the repository's git folder. */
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
