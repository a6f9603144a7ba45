import { existsSync, mkdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ancestorsInRepoOf } from './paths';
import { findStateFolder } from './stateFolder';
import { writeAtomically } from './writeAtomically';

/**
 * The cache lies in node_modules/.cache. We never create a node_modules, so without one it lies in the state
 * folder.
 */
export const findCacheFile = (input: { root: string; name: string }): string => {
  const hasModules = (folder: string): boolean => existsSync(join(folder, 'node_modules'));
  const home = hasModules(input.root) ? input.root : ancestorsInRepoOf(input.root)?.find(hasModules);
  const folder = home
    ? join(home, 'node_modules/.cache/rhachet-hooks')
    : join(findStateFolder(input.root), 'cache');
  return join(folder, encodeURIComponent(input.name));
};

/** Gives null for a cache that is absent or damaged, which only costs time. */
export const readCacheBytes = (file: string): Buffer | null => {
  try {
    const bytes = readFileSync(file);
    const first = bytes.subarray(0, bytes.length / 2);
    return first.length > 0 && first.equals(bytes.subarray(first.length)) ? first : null;
  } catch {
    return null;
  }
};

export const readCacheFile = <T>(file: string): T | null => {
  try {
    return JSON.parse(readCacheBytes(file)?.toString() ?? 'null');
  } catch {
    return null;
  }
};

/**
 * npm drops its record of the install once node_modules is newer, and then misses a git dependency's next
 * commit.
 */
const makeCacheFolder = (folder: string): void => {
  const modules = statSync(join(folder, '../..'), { throwIfNoEntry: false });
  const firstMade = mkdirSync(folder, { recursive: true });
  if (modules && firstMade === dirname(folder) && firstMade.endsWith('.cache'))
    utimesSync(dirname(firstMade), modules.atime, modules.mtime);
};

/** A failure is ignored, because a read-only or full disk only costs time. */
export const writeCacheBytes = (file: string, bytes: Buffer): void => {
  try {
    makeCacheFolder(dirname(file));
    // node_modules is not ignored in every repository.
    writeFileSync(join(dirname(file), '.gitignore'), '*\n');
    // The bytes are written twice, so that damage shows. Comparing the halves is quicker than loading a
    // checksum module.
    writeAtomically(file, Buffer.concat([bytes, bytes]));
  } catch {
    // The next run computes it again.
  }
};

export const writeCacheFile = (file: string, value: unknown): void =>
  writeCacheBytes(file, Buffer.from(`${JSON.stringify(value)}\n`));
