import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { findCacheFile, readCacheFile, writeCacheFile } from './cache';
import { findRepoTop } from './paths';
import { isSettled, stampOf } from './stamps';
import { findCommonGitFolder, findGitFolder } from './stateFolder';

interface Entry<T> {
  key: string;
  /** The absolute paths that the value rests on. */
  files: string[];
  stamps: string[];
  value: T;
}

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

/** Every answer about a project also rests on which files git lists in it. */
const listAlwaysRead = (root: string): string[] => {
  const [own, common] = [findGitFolder(root), findCommonGitFolder(root)];
  const ofGit = own && common ? [join(own, 'index'), join(common, 'config')] : [];
  return [...ofGit, ...listUpperFolders(root), join(root, '.gitignore')];
};

/** Keeps one answer about a project's folder, for as long as its key and every file behind it are unchanged. */
export const openStampedCache = <T>(input: {
  root: string;
  name: string;
  key: unknown;
  /** The answer rests on no file but those that `write` is given. */
  isOfFilesAlone?: boolean;
}) => {
  const { root } = input;
  const name = `${input.name}-${relative(findRepoTop(root) ?? root, root).slice(-70)}.json`;
  const file = findCacheFile({ root, name });
  // Another build of ours may answer differently.
  const key = JSON.stringify([root, stampOf(__filename), input.key]);
  return {
    read: (): T | undefined => {
      const entry = readCacheFile<Entry<T>>(file);
      const isFresh =
        entry?.key === key && entry.files.every((each, at) => stampOf(each) === entry.stamps[at]);
      return isFresh ? entry.value : undefined;
    },
    /** `startedAt` is the time before the first of the files was read. */
    write: ({ value, startedAt, ...read }: { value: T; files: string[]; startedAt: number }): void => {
      const files = [...new Set([...read.files, ...(input.isOfFilesAlone ? [] : listAlwaysRead(root))])];
      const stamps = files.map(stampOf);
      if (files.every((each) => isSettled(each, startedAt)))
        writeCacheFile(file, { key, files, stamps, value });
    },
  };
};
