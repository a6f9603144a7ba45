import { existsSync, readdirSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import type { Health } from '../domain/Plan';
import type { Project } from '../project/Project';
import { findCacheFile, readCacheFile, writeCacheFile } from '../support/cache';
import { ancestorsOf, findRepoTop, isWithin } from '../support/paths';
import { isSettled, stampOf } from '../support/stamps';
import { findCommonGitFolder, findGitFolder } from '../support/stateFolder';

interface CachedHealth {
  key: unknown;
  /** The absolute paths that the verdict rests on. */
  files: string[];
  stamps: string[];
  health: Health;
}

/** The files that git's answers about some scripts rest on. */
const listGitFiles = (root: string, scripts: string[]): string[] => {
  const top = findRepoTop(root) ?? root;
  const folders = new Set(scripts.flatMap((script) => ancestorsOf(script).slice(1)));
  const rules = [...folders]
    .filter((folder) => isWithin(folder, top))
    .map((folder) => join(folder, '.gitattributes'));
  const [own, common] = [findGitFolder(root), findCommonGitFolder(root)];
  return own && common ? [...rules, join(own, 'index'), join(common, 'config')] : rules;
};

const MOST_FOLDERS = 200;
const CHANGES_BY_ITSELF = /^(\.git|node_modules|\.?venv|\.cache|__pycache__|dist|build|target|coverage)$/;

/**
 * .what = The folders nearest to the project's top, whose stamps tell of a new plugin or nested project.
 * .note = Below these, a new one is found once it is staged, or once anything else has changed.
 */
const listUpperFolders = (root: string): string[] => {
  const folders = [root];
  for (let at = 0; at < folders.length && folders.length < MOST_FOLDERS; at += 1) {
    const folder = folders[at] as string;
    try {
      for (const entry of readdirSync(folder, { withFileTypes: true }))
        if (entry.isDirectory() && !CHANGES_BY_ITSELF.test(entry.name))
          folders.push(join(folder, entry.name));
    } catch {
      // Git cannot look into a folder that we may not list either.
    }
  }
  return folders.slice(0, MOST_FOLDERS);
};

/**
 * .what = The health of a folder, from the cache while every file behind it is unchanged.
 * .why = To start git and load the shell parser takes longer than the rest of a check.
 * .note = `startedAt` is the time before the first file of the project was read.
 */
export const judgeFolderHealth = async (project: Project, startedAt: number): Promise<Health> => {
  const { root, settings, options, agents } = project;
  const cacheFile = findCacheFile({
    root,
    name: `health-${relative(findRepoTop(root) ?? root, root).slice(-70)}.json`,
  });
  const roles = project.roles.map(({ author, source, hooks }) => [author, source, hooks]);
  // Another build of ours may judge differently.
  const key = JSON.stringify([
    root,
    stampOf(__filename),
    roles,
    agents.map(({ id }) => id),
    options.brains,
    settings.allowBroken,
  ]);
  const cached = readCacheFile<CachedHealth>(cacheFile);
  if (cached?.key === key && cached.files.every((file, at) => stampOf(file) === cached.stamps[at]))
    return cached.health;

  const { examineHooks, toHealth } = await import('./judgeHealth');
  const examination = await examineHooks(project);
  const health = toHealth(examination, settings);
  const paths = Array.from(examination.scripts.keys(), (path) => resolve(root, path));
  // A new file in another letter case turns a suspect hook into a broken one.
  const aroundAbsent = new Set(
    paths.flatMap((path) =>
      existsSync(path) ? [] : ancestorsOf(path).filter((each) => isWithin(each, root)),
    ),
  );
  const files = [
    ...[...project.listAsked(), ...examination.installed].map((path) => resolve(root, path)),
    ...paths,
    ...aroundAbsent,
    ...listGitFiles(root, paths),
    ...listUpperFolders(root),
    join(root, '.gitignore'),
  ];
  const stamps = files.map(stampOf);
  // Failures are not cached: the fix may be in any file.
  if (health.broken.length === 0 && files.every((file) => isSettled(file, startedAt)))
    writeCacheFile(cacheFile, { key, files, stamps, health });
  return health;
};
