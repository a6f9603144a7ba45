import { runGit } from './runGit';

/** those of some paths that git ignores, whether they exist or not; a tracked file is never ignored */
export const listIgnored = async ({ top, paths }: { top: string; paths: string[] }): Promise<string[]> => {
  if (paths.length === 0) return [];
  const stdin = paths.join('\0');
  const { stdout } = await runGit({ cwd: top, args: ['check-ignore', '-z', '--stdin'], stdin, accepts: [1] });
  return stdout.split('\0').slice(0, -1);
};
