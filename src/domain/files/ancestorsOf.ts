import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** the folder itself, then each one above it */
export const ancestorsOf = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...ancestorsOf(dirname(folder))];

/** the folder and those above it, up to the root of its repository or worktree; null outside of any */
export const ancestorsInRepoOf = (folder: string): string[] | null => {
  const ancestors = ancestorsOf(folder);
  const top = ancestors.findIndex((ancestor) => existsSync(join(ancestor, '.git')));
  return top < 0 ? null : ancestors.slice(0, top + 1);
};

/** the root of the repository or worktree that holds the folder */
export const findRepoTop = (folder: string): string | undefined => ancestorsInRepoOf(folder)?.at(-1);
