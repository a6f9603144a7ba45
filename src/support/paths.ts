import { existsSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';

/** Gives the folder itself, then each one above it. */
export const ancestorsOf = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...ancestorsOf(dirname(folder))];

/** Gives the folder and those above it, up to the root of its repository or worktree, or null outside of any. */
export const ancestorsInRepoOf = (folder: string): string[] | null => {
  const ancestors = ancestorsOf(folder);
  const top = ancestors.findIndex((ancestor) => existsSync(join(ancestor, '.git')));
  return top < 0 ? null : ancestors.slice(0, top + 1);
};

/** Gives the root of the repository or worktree that holds the folder. */
export const findRepoTop = (folder: string): string | undefined => ancestorsInRepoOf(folder)?.at(-1);

/** Tells where Node finds the package from a folder. `require.resolve` would stumble on its `exports`. */
export const findPackageFolder = (input: { name: string; from: string }): string | null =>
  ancestorsOf(input.from)
    .map((folder) => join(folder, 'node_modules', input.name))
    .find((folder) => existsSync(join(folder, 'package.json'))) ?? null;

/** Spells a relative path as git and the snapshots do: with forward slashes, and `.` for the folder itself. */
export const posixRelative = (from: string, to: string): string =>
  relative(from, to).replaceAll(sep, '/') || '.';

/** Windows ignores case, and Git Bash writes `C:\a` as `/c/a`. */
export const comparable = (path: string): string =>
  sep === '/'
    ? path
    : path
        .replaceAll('\\', '/')
        .replace(/^(\w):/, '/$1')
        .toLowerCase();

/** Tells whether a path is the folder or lies in it. Both are resolved already, or both lead from one folder, which is `.`. */
export const isWithin = (path: string, folder: string): boolean =>
  folder === '.' || `${comparable(path)}/`.startsWith(comparable(folder).replace(/\/?$/, '/'));

export const isBelow = (path: string, folder: string): boolean =>
  isWithin(path, folder) && !isWithin(folder, path);
