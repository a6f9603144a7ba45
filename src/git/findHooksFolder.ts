import { resolve } from 'node:path';
import { runGit } from './runGit';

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
