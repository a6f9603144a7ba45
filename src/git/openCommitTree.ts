import { once } from '../domain/once';
import { type GitEntry, type GitTree, pathsBelow, splitRecord } from './GitTree';
import { readGitRecords } from './spawnGit';

export const openCommitTree = ({ top, revision }: { top: string; revision: string }): GitTree => {
  const entries = once(async () => {
    const records = await readGitRecords({
      cwd: top,
      args: ['ls-tree', '-r', '-z', '--end-of-options', revision],
    });
    return new Map(
      records.map(splitRecord).map(({ fields: [mode, , oid], path }) => [path, { mode, oid } as GitEntry]),
    );
  });
  return {
    find: async (path) => (await entries()).get(path),
    below: async (folder) => pathsBelow(await entries(), folder),
  };
};
