import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import type { Health } from '../domain/Plan';
import { findCacheFile, readCacheFile, writeCacheFile } from '../support/cache';
import { ancestorsOf, findRepoTop } from '../support/paths';
import { isSettled, stampOf } from '../support/stamps';
import { findCommonGitFolder, findGitFolder } from '../support/stateFolder';
import type { HealthInput } from './examineHooks';

interface CachedHealth {
  key: unknown;
  /** absolute */
  files: string[];
  stamps: string[];
  health: Health;
}

/** what git's answers about some scripts rest on */
const listGitFiles = (root: string, scripts: string[]): string[] => {
  const top = findRepoTop(root) ?? root;
  const folders = new Set(scripts.flatMap((script) => ancestorsOf(script).slice(1)));
  const rules = [...folders]
    .filter((folder) => folder.startsWith(top))
    .map((folder) => join(folder, '.gitattributes'));
  const [own, common] = [findGitFolder(root), findCommonGitFolder(root)];
  return own && common ? [...rules, join(own, 'index'), join(common, 'config')] : rules;
};

/**
 * .what = the health of a folder, from the cache while every file behind it is unchanged
 * .why = starting git and loading the shell parser take longer than the rest of a check
 */
export const judgeFolderHealth = async (input: HealthInput): Promise<Health> => {
  const { snapshot, ...rest } = input;
  const { root } = snapshot;
  const cacheFile = findCacheFile({
    root,
    name: `health-${relative(findRepoTop(root) ?? root, root).slice(-70)}.json`,
  });
  // another build of ours may judge differently
  const key = JSON.stringify([root, stampOf(__filename), rest]);
  const cached = readCacheFile<CachedHealth>(cacheFile);
  if (cached?.key === key && cached.files.every((file, at) => stampOf(file) === cached.stamps[at]))
    return cached.health;

  const startedAt = Date.now();
  const asked = new Set<string>();
  const note = (path: string): string => {
    asked.add(resolve(root, path));
    return path;
  };
  const { health, scripts } = await (await import('./judgeHealth')).judgeHealth({
    ...rest,
    snapshot: { root, read: (path) => snapshot.read(note(path)), list: (path) => snapshot.list(note(path)) },
  });
  const paths = scripts.map((path) => resolve(root, path));
  // a new file in another letter case turns a suspect hook into a broken one
  const aroundAbsent = new Set(
    paths.flatMap((path) =>
      existsSync(path) ? [] : ancestorsOf(path).filter((each) => each.startsWith(root)),
    ),
  );
  const files = [...asked, ...paths, ...aroundAbsent, ...(paths.length > 0 ? listGitFiles(root, paths) : [])];
  const stamps = files.map(stampOf);
  // a finding is about to be fixed, by a change that may be to any file
  if (health.broken.length === 0 && files.every((file) => isSettled(file, startedAt)))
    writeCacheFile(cacheFile, { key, files, stamps, health });
  return health;
};
