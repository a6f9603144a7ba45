import { readArgs } from './readArgs';
import { checkedOutPathsOf, readGit } from './readGit';
import type { FileChange } from './Trace';

/** .what = the files that a git command names, and then overwrites or takes away */
export const changesOfGit = (args: string[]): FileChange[] => {
  const { verb, rest, folder } = readGit(args);
  const read = readArgs(rest, 'e s b B exclude source');
  const each = (paths: string[], how: FileChange['how']): FileChange[] =>
    paths.map((path) => ({ path: path[0] === '/' ? path : `${folder}/${path}`, how }));
  if (read.has('cached n dry-run') || (read.has('S staged') && !read.has('W worktree'))) return [];
  if (verb === 'restore') return each(read.operands, 'write');
  if (verb === 'checkout') return each(checkedOutPathsOf(read), 'write');
  // git keeps what it tracks, so a folder is not lost
  return verb === 'rm' || verb === 'mv' || verb === 'clean' ? each(read.operands, 'move') : [];
};
