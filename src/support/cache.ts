import { existsSync, mkdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ancestorsInRepoOf } from './paths';
import { writeAtomically } from './writeAtomically';

/** a file in node_modules/.cache, or null where the project has no node_modules: we never create that */
export const findCacheFile = (input: { root: string; name: string }): string | null => {
  const hasModules = (folder: string): boolean => existsSync(join(folder, 'node_modules'));
  const home = hasModules(input.root) ? input.root : ancestorsInRepoOf(input.root)?.find(hasModules);
  return home ? join(home, 'node_modules/.cache/rhachet-hooks', encodeURIComponent(input.name)) : null;
};

/** null for a cache that is absent or damaged, which only costs time */
export const readCacheFile = <T>(file: string | null): T | null => {
  try {
    return file ? (JSON.parse(readFileSync(file, 'utf8')) as T) : null;
  } catch {
    return null;
  }
};

/** npm drops its record of the install once node_modules is newer, and then misses a git dependency's next commit */
const makeCacheFolder = (folder: string): void => {
  const modules = statSync(join(folder, '../..'));
  const firstMade = mkdirSync(folder, { recursive: true });
  if (firstMade?.endsWith('.cache')) utimesSync(dirname(firstMade), modules.atime, modules.mtime);
};

/** best effort: a read-only or full disk only costs time */
export const writeCacheBytes = (file: string | null, bytes: string | Uint8Array): void => {
  if (!file) return;
  try {
    makeCacheFolder(dirname(file));
    // node_modules is not ignored in every repository
    writeFileSync(join(dirname(file), '.gitignore'), '*\n');
    writeAtomically(file, bytes);
  } catch {
    // the next run computes it again
  }
};

export const writeCacheFile = (file: string | null, value: unknown): void =>
  writeCacheBytes(file, JSON.stringify(value));

export const readCacheBytes = (file: string | null): Buffer | null => {
  try {
    return file ? readFileSync(file) : null;
  } catch {
    return null;
  }
};
