import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isSameAsBlob } from '../../git/blobIds';
import { hasUnpushedCommits, listCommitted, listUncommitted, type Uncommitted } from '../../git/unsaved';
import { isWithin } from '../../support/paths';
import { statOf } from '../../support/realPath';
import { findCommonGitFolder } from '../../support/stateFolder';
import { BUILD_OUTPUT, CACHE, isBuildOutput, SURELY_BUILT } from '../guard/places';
import { contentOf, fileAt, TooMuch, type Unsaved } from './copyFiles';
import { parentsOf, TargetSet } from './TargetSet';
import type { Target } from './targets';

interface Search {
  top: string;
  store: string;
  targets: TargetSet;
  /** Counts work, in files looked at, and throws once the search has run out of time or steps. */
  spend: (steps: number) => void;
  files: Unsaved[];
  /** Folders wait here, so that a huge one does not keep the search from the small files beside it. */
  queue: string[];
  /** Git could not tell which files it tracks, so each counts as tracked and edited. */
  isBlind?: boolean;
}

// Starting git takes about as long as looking at this many files.
const STEPS_OF_GIT = 1000;

/** A `.git` that leads to no repository, as in a pruned worktree, makes no clone. */
const isClone = (folder: string): boolean => {
  const git = existsSync(join(folder, '.git')) && findCommonGitFolder(folder);
  return Boolean(git && existsSync(join(git, 'HEAD')));
};

const FEW_FILES = 300;
const FEW_BYTES = 2 ** 23;

/** Lists all files of a few small targets, and gives nothing where only `git status` can tell which of them matter. */
const listFew = ({ top, targets }: Search): Unsaved[] | undefined => {
  const files: Unsaved[] = [];
  const paths = new Set(targets.paths);
  for (const path of paths) {
    if (paths.size > FEW_FILES || BUILD_OUTPUT.test(path) || /(?:^|\/)\.git$|\ufffd/.test(path))
      return undefined;
    const file = fileAt(top, path);
    if (file) files.push(file);
    else if (statOf(join(top, path))?.isDirectory())
      for (const name of readdirSync(join(top, path)))
        if (!CACHE.test(name)) paths.add(posix.join(path, name));
  }
  const liesInClone = [...targets.onTheWay].some(
    (path) => path !== '.' && existsSync(join(top, path, '.git')),
  );
  return liesInClone || files.reduce((sum, { bytes }) => sum + bytes, 0) > FEW_BYTES ? undefined : files;
};

/** `git status` reads the whole index, which in a repository of 100,000 files takes longer than all the rest of a rescue. */
const compareWithCommit = async (files: Unsaved[], { top, targets }: Search): Promise<Unsaved[]> => {
  const blobs =
    files.length > 0 && isClone(top) ? await listCommitted({ top, paths: targets.paths }) : undefined;
  return files.flatMap((file) => {
    const blob = blobs?.get(file.path);
    return blob && isSameAsBlob(contentOf(top, file), blob) ? [] : [{ ...file, inGit: blob && [blob.id] }];
  });
};

/** Adds the file at a path, or queues the folder. `inGit` is given for a file that git tracks. */
const visit = (path: string, search: Search, inGit?: string[]): void => {
  search.spend(1);
  // A branch may be named like a cache.
  if (!inGit && CACHE.test(path) && !path.includes('/.git/')) return;
  const place = join(search.top, path);
  // The store lies in the checkout where that is the home folder.
  if (place.startsWith(search.store)) return;
  const stat = statOf(place);
  if (stat?.isDirectory()) search.queue.push(path);
  else if (search.targets.takes(path, { isTracked: Boolean(inGit ?? search.isBlind) })) {
    // A name that is not UTF-8 cannot be looked at, and is listed so that copying it fails aloud.
    const file = stat
      ? fileAt(search.top, path, stat)
      : path.includes('\ufffd') && { path, bytes: 0, mode: 0 };
    if (file) search.files.push({ ...file, inGit });
  }
};

// Git tests every file against every pathspec.
const MOST_PATHSPECS = 8;

/** Gives the targets as paths from a clone's top. */
const pathspecsIn = (clone: string, { top, targets }: Search): string[] => {
  if (targets.paths.some((path) => isWithin(clone, path))) return ['.'];
  const paths = targets.paths
    .filter((path) => isWithin(path, clone))
    .map((path) => posix.relative(`/${clone}`, `/${path}`))
    // Git lists nothing for a path that lies in another clone, so it is asked about that clone's folder.
    .map(
      (path) =>
        parentsOf(path).findLast((parent) => parent !== '.' && isClone(join(top, clone, parent))) ?? path,
    );
  if (paths.length <= MOST_PATHSPECS) return paths;
  return [parentsOf(paths[0] ?? '.').find((parent) => paths.every((path) => isWithin(path, parent))) ?? '.'];
};

/** People keep clones that they work on in an ignored `vendor` or `deps`. */
const clonesIn = (folder: string, { top, targets }: Search): string[] => {
  if (SURELY_BUILT.test(folder) || CACHE.test(folder) || !statOf(join(top, folder))?.isDirectory()) return [];
  const inside = namesAt(join(top, folder)).map((name) => posix.join(folder, name));
  const named = [...targets.onTheWay].filter((path) => isWithin(path, folder));
  const clones = new Set([folder, ...inside, ...named].filter((path) => isClone(join(top, path))));
  return [...clones].filter((clone) => !parentsOf(posix.dirname(clone)).some((parent) => clones.has(parent)));
};

/** A folder that we may not read, such as a container's volume, is one that the agent cannot empty either. */
const namesAt = (folder: string): string[] => {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
};

const addEntries = (clone: string, entries: Uncommitted[], search: Search): void => {
  for (const { path: own, state, inGit, staged } of entries) {
    const path = posix.join(clone, own);
    if (state !== 'ignored' || !isBuildOutput(own)) visit(path, search, inGit);
    else search.queue.push(...clonesIn(path, search));
    // The staged text comes back beside the file, or in its place if the file is gone.
    if (staged && search.targets.takes(path, { isTracked: true }))
      search.files.push({
        path: statOf(join(search.top, path)) ? `${path}.staged` : path,
        bytes: 0,
        mode: staged.mode,
        stamp: staged.id,
        isStaged: true,
        blob: { top: join(search.top, clone), id: staged.id },
      });
  }
};

/** Asks git what is unsaved in a clone. It gives nothing where the whole folder must be saved instead. */
const findInClone = async (clone: string, search: Search): Promise<Uncommitted[] | undefined> => {
  const top = join(search.top, clone);
  search.spend(STEPS_OF_GIT);
  // Commits that are nowhere else go with a nested clone's folder.
  const holdsHistory =
    clone !== '.' && search.targets.takesWhole(`${clone}/.git`) && statOf(join(top, '.git'))?.isDirectory();
  try {
    if (holdsHistory && (await hasUnpushedCommits({ top }))) return undefined;
    return await listUncommitted({ top, paths: pathspecsIn(clone, search) });
  } catch {
    search.isBlind = true;
    return undefined;
  }
};

const searchFolder = async (folder: string, search: Search): Promise<void> => {
  const place = join(search.top, folder);
  if (!search.targets.reaches(folder)) return;
  const names = namesAt(place);
  const entries = names.includes('.git') && isClone(place) && (await findInClone(folder, search));
  if (entries) return addEntries(folder, entries, search);
  // Tools mark a cache or a Python environment of any name with these files.
  if (folder !== '.' && (names.includes('CACHEDIR.TAG') || names.includes('pyvenv.cfg'))) return;
  // Outside of git nothing is ignored, and `lib` or `bin` may well be source.
  for (const name of names)
    if (folder !== '.' || !(SURELY_BUILT.test(name) || name === '.git'))
      visit(posix.join(folder, name), search);
};

/**
 * .what = Finds the files among the targets that git cannot bring back: edited, untracked, or ignored and no
 *         build output.
 * .note = Past `deadline` or `steps` it gives those that it has found so far.
 */
export const findUnsaved = async (input: {
  top: string;
  store: string;
  targets: Target[];
  deadline: number;
  steps: number;
}): Promise<{ files: Unsaved[]; isCutShort: boolean }> => {
  let steps = input.steps;
  const spend = (count: number): void => {
    steps -= count;
    if (steps < 0 || Date.now() > input.deadline) throw new TooMuch();
  };
  const search: Search = { ...input, targets: new TargetSet(input.targets), spend, files: [], queue: ['.'] };
  const run = async (): Promise<Unsaved[]> => {
    const isPlain = input.targets.every(
      ({ path, pattern, isTrackedOnly }) => path !== '.' && !pattern && !isTrackedOnly,
    );
    const few = isPlain ? listFew(search) : undefined;
    if (few) return compareWithCommit(few, search);
    for (const folder of search.queue) await searchFolder(folder, search);
    return search.files;
  };

  let timer: NodeJS.Timeout | undefined;
  const slowGit = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => reject(new TooMuch()), input.deadline - Date.now());
  });
  try {
    return { files: await Promise.race([run(), slowGit]), isCutShort: false };
  } catch (error) {
    if (error instanceof TooMuch) return { files: search.files, isCutShort: true };
    throw error;
  } finally {
    clearTimeout(timer);
  }
};
