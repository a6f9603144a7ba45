import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { InputError } from '../domain/errors';
import { LOCK_FILE } from '../domain/Lock';
import { MAX_JSON_LENGTH } from '../domain/limits';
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

// searched as text, so that a file with a merge conflict or a typo still marks its folder, and gets its error
const SET_UP_MARKS: Record<string, RegExp> = {
  [SETTINGS_FILE]: /^/,
  [LOCK_FILE]: /^/,
  'package.json': /"rhachet-hooks"\s*:\s*[{[]/,
  '.claude/settings.json': /("author"\s*:\s*"|# author=)(repo=|rhachet-hooks:)/,
};

const isSetUp = (folder: string): boolean =>
  Object.entries(SET_UP_MARKS).some(([name, mark]) => {
    const file = join(folder, name);
    if (!existsSync(file)) return false;
    const stats = statSync(file);
    return stats.isFile() && (stats.size > MAX_JSON_LENGTH || mark.test(readFileSync(file, 'utf8')));
  });

const couldBeSetUp = (folder: string): boolean =>
  ['package.json', '.claude/settings.json'].some((file) => existsSync(join(folder, file)));

/**
 * .what = the nearest folder of the repository with settings or owned hooks
 * .note = before any set-up, it is the nearest with a package.json or Claude Code's settings, else the repository's root
 */
export const findProjectRoot = (input: { cwd: string }): string => {
  if (!statSync(input.cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`there is no folder ${input.cwd}`, { fix: "name the project's folder" });
  const start = realpathSync.native(input.cwd);
  const folders = ancestorsInRepoOf(start) ?? [start];
  if (folders.length === 1) return start;
  return folders.find(isSetUp) ?? folders.find(couldBeSetUp) ?? (folders.at(-1) as string);
};

/** a relative path as git and the snapshots spell it: with forward slashes, and `.` for the folder itself */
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
