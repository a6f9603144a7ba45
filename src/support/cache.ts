import { existsSync, mkdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ancestorsInRepoOf } from './paths';
import { findStateFolder } from './stateFolder';
import { writeAtomically } from './writeAtomically';

/** keeps V8's bytecode of the files that load from now on, under a checksum; Node 20 has no such cache */
export const enableCompileCache = (): void =>
  void (process.getBuiltinModule('node:module') as { enableCompileCache?(): unknown }).enableCompileCache?.();

/** a file in node_modules/.cache or, since we never create a node_modules, in the state folder */
export const findCacheFile = (input: { root: string; name: string }): string => {
  const hasModules = (folder: string): boolean => existsSync(join(folder, 'node_modules'));
  const home = hasModules(input.root) ? input.root : ancestorsInRepoOf(input.root)?.find(hasModules);
  const folder = home
    ? join(home, 'node_modules/.cache/rhachet-hooks')
    : join(findStateFolder(input.root), 'cache');
  return join(folder, encodeURIComponent(input.name));
};

/** null for a cache that is absent or damaged, which only costs time */
export const readCacheFile = <T>(file: string): T | null => {
  try {
    const bytes = readFileSync(file);
    const first = bytes.subarray(0, bytes.length / 2);
    return first.equals(bytes.subarray(first.length)) ? (JSON.parse(first.toString()) as T) : null;
  } catch {
    return null;
  }
};

/** npm drops its record of the install once node_modules is newer, and then misses a git dependency's next commit */
const makeCacheFolder = (folder: string): void => {
  const modules = statSync(join(folder, '../..'), { throwIfNoEntry: false });
  const firstMade = mkdirSync(folder, { recursive: true });
  if (modules && firstMade === dirname(folder) && firstMade.endsWith('.cache'))
    utimesSync(dirname(firstMade), modules.atime, modules.mtime);
};

/** best effort: a read-only or full disk only costs time */
export const writeCacheFile = (file: string, value: unknown): void => {
  try {
    makeCacheFolder(dirname(file));
    // node_modules is not ignored in every repository
    writeFileSync(join(dirname(file), '.gitignore'), '*\n');
    // twice, so that damage shows: comparing the halves is quicker than loading a module that has a checksum
    writeAtomically(file, `${JSON.stringify(value)}\n`.repeat(2));
  } catch {
    // the next run computes it again
  }
};
