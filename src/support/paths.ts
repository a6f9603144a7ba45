import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { InputError } from '../domain/errors';
import { SETTINGS_FILE } from '../domain/Settings';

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

/** where Node finds the package from a folder; `require.resolve` would stumble on its `exports` */
export const findPackageFolder = (input: { name: string; from: string }): string | null =>
  ancestorsOf(input.from)
    .map((folder) => join(folder, 'node_modules', input.name))
    .find((folder) => existsSync(join(folder, 'package.json'))) ?? null;

/** the nearest folder of the repository with a package.json or Claude Code settings, else the folder itself */
export const findProjectRoot = (input: { cwd: string }): string => {
  if (!statSync(input.cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`there is no folder ${input.cwd}`, { fix: "name the project's folder" });
  const start = realpathSync.native(input.cwd);
  const isRoot = (folder: string): boolean =>
    ['package.json', SETTINGS_FILE, '.claude/settings.json'].some((file) => existsSync(join(folder, file)));
  return isRoot(start) ? start : (ancestorsInRepoOf(start)?.find(isRoot) ?? start);
};

/** a relative path as git and the snapshots spell it: with forward slashes, and `.` for the folder itself */
export const posixRelative = (from: string, to: string): string =>
  relative(from, to).replaceAll(sep, '/') || '.';
