import { join } from 'node:path';
import { askGit } from '../git/spawnGit';
import { findRepoTop, posixRelative } from '../support/paths';
import { statOf } from '../support/realPath';

const STATUS = 'status --porcelain -z --no-renames --untracked-files=all --ignore-submodules=all';

/** Gives the state of each file that differs from the last commit. A case's file keeps its size and time. */
const readStates = async (top: string): Promise<Map<string, string>> => {
  const records = await askGit(top, STATUS.split(' ')).catch(() => []);
  return new Map(
    records.map((record) => {
      const path = join(top, record.slice(3));
      const stats = statOf(path);
      return [path, `${record.slice(0, 2)} ${stats?.size} ${stats?.mtimeMs}`];
    }),
  );
};

/**
 * .what = Gives a function that lists the files which have been changed, staged or committed since this call.
 * .why = They are named and not put back, because a person or an agent may have edited them meanwhile.
 */
export const watchTree = async (root: string): Promise<() => Promise<string[]>> => {
  const top = findRepoTop(root);
  if (!top) return async () => [];
  const before = await readStates(top);
  return async () => {
    const after = await readStates(top);
    return [...new Set([...before.keys(), ...after.keys()])]
      .filter((path) => before.get(path) !== after.get(path))
      .map((path) => posixRelative(root, path))
      .sort();
  };
};
