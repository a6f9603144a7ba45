import { readGitRecords } from './spawnGit';

// a command line has a limit, so a long list is cheaper to filter afterwards
const MOST_PATHSPECS = 100;

const literally = (paths: string[]): string[] => ['--', ...paths.map((path) => `:(literal)${path}`)];

/** what the commit adds, changes or removes; like all paths here, from the top of the repository */
export const listStaged = ({ top }: { top: string }): Promise<string[]> =>
  readGitRecords({ cwd: top, args: ['diff', '--cached', '--name-only', '--no-renames', '-z'] });

/** those of some files that differ from the index, or that it lacks though they are not ignored */
export const listUnstaged = async ({ top, paths }: { top: string; paths: string[] }): Promise<string[]> => {
  if (paths.length === 0) return [];
  const args = ['ls-files', '-z', '--modified', '--others', '--exclude-standard'];
  const unstaged = new Set(
    await readGitRecords({
      cwd: top,
      args: paths.length > MOST_PATHSPECS ? args : [...args, ...literally(paths)],
    }),
  );
  return paths.filter((path) => unstaged.has(path));
};

/** the index's files below an absolute folder */
export const listTracked = ({ top, folder }: { top: string; folder: string }): Promise<string[]> =>
  readGitRecords({ cwd: top, args: ['ls-files', '-z', ...literally([folder])] });
