import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import {
  hasUnpushedCommits,
  listCommitted,
  listHidden,
  listSubmodules,
  listUncommitted,
} from '../../git/unsaved';
import { isWithin } from '../../support/paths';
import { statOf } from '../../support/realPath';
import { findCommonGitFolder } from '../../support/stateFolder';
import { BUILD_OUTPUT, CACHE, isBuildOutput, SURELY_BUILT } from '../guard/places';
import { isSameAsBlob } from './blobs';
import { bytesOf, contentOf, fileAt, MAX_FILES, type RescuedFile, TooMuch } from './store';
import { parentsOf, TargetSet } from './TargetSet';
import type { Target } from './targets';

interface Search {
  top: string;
  targets: TargetSet;
  /** a guess is not worth a copy of data that may be large */
  skipsIgnored: boolean;
  checkTime: () => void;
  files: RescuedFile[];
}

/** a `.git` that leads to no repository, as in a pruned worktree, makes no clone */
const isClone = (folder: string): boolean => {
  const git = existsSync(join(folder, '.git')) && findCommonGitFolder(folder);
  return Boolean(git && existsSync(join(git, 'HEAD')));
};

const FEW_FILES = 300;
const FEW_BYTES = 2 ** 23;

/** all files of a few small targets; undefined where it takes `git status` to tell which of them matter */
const listFew = ({ top, targets }: Search): RescuedFile[] | undefined => {
  const files: RescuedFile[] = [];
  const paths = new Set(targets.paths);
  for (const path of paths) {
    if (paths.size > FEW_FILES || BUILD_OUTPUT.test(path) || posix.basename(path) === '.git')
      return undefined;
    const [file] = fileAt(top, path);
    if (file) files.push(file);
    else if (statOf(join(top, path))?.isDirectory())
      for (const name of readdirSync(join(top, path)))
        if (!CACHE.test(name)) paths.add(posix.join(path, name));
  }
  const liesInClone = [...targets.onTheWay].some(
    (path) => path !== '.' && existsSync(join(top, path, '.git')),
  );
  return liesInClone || bytesOf(files) > FEW_BYTES ? undefined : files;
};

/** `git status` reads the whole index, which in a repository of 100,000 files takes longer than all the rest of a rescue */
const compareWithCommit = async (files: RescuedFile[], { top, targets }: Search): Promise<RescuedFile[]> => {
  const blobs =
    files.length > 0 && isClone(top) ? await listCommitted({ top, paths: targets.paths }) : undefined;
  return files.flatMap((file) => {
    const blob = blobs?.get(file.path);
    return blob && isSameAsBlob(contentOf(top, file), blob) ? [] : [{ ...file, committed: blob?.id }];
  });
};

const add = (
  path: string,
  tracked: { committed?: string } | undefined,
  { top, targets, files }: Search,
): void => {
  if (targets.takes(path, { isTracked: tracked !== undefined }))
    files.push(...fileAt(top, path, tracked?.committed));
  if (files.length > MAX_FILES) throw new TooMuch();
};

/** adds all at or below a path that git does not track */
const walk = async (path: string, search: Search): Promise<void> => {
  const place = join(search.top, path);
  search.checkTime();
  // a branch may be named like a cache
  if (CACHE.test(path) && !path.includes('/.git/')) return;
  if (!statOf(place)?.isDirectory()) return add(path, undefined, search);
  if (!search.targets.reaches(path)) return;
  if (isClone(place) && !(await losesHistory(path, search))) return searchClone(path, search);
  for (const name of readdirSync(place)) await walk(posix.join(path, name), search);
};

/** commits that are nowhere else go with a clone's folder, so such a clone is copied whole */
const losesHistory = async (clone: string, { top, targets }: Search): Promise<boolean> =>
  targets.takesWhole(`${clone}/.git`) &&
  statOf(join(top, clone, '.git'))?.isDirectory() === true &&
  hasUnpushedCommits({ top: join(top, clone) });

// git tests every file against every pathspec
const MOST_PATHSPECS = 8;

/** the targets as paths from a clone's top */
const pathspecsIn = (clone: string, { top, targets }: Search): string[] => {
  if (targets.paths.some((path) => isWithin(clone, path))) return ['.'];
  const paths = targets.paths
    .filter((path) => isWithin(path, clone))
    .map((path) => posix.relative(`/${clone}`, `/${path}`))
    // git lists nothing for a path that lies in another clone, so it is asked about that clone's folder
    .map(
      (path) =>
        parentsOf(path).findLast((parent) => parent !== '.' && isClone(join(top, clone, parent))) ?? path,
    );
  if (paths.length <= MOST_PATHSPECS) return paths;
  return [parentsOf(paths[0] ?? '.').find((parent) => paths.every((path) => isWithin(path, parent))) ?? '.'];
};

/** people keep clones that they work on in an ignored `vendor` or `deps` */
const clonesIn = (folder: string, { top, targets }: Search): string[] => {
  if (SURELY_BUILT.test(folder) || CACHE.test(folder) || !statOf(join(top, folder))?.isDirectory()) return [];
  const inside = readdirSync(join(top, folder)).map((name) => posix.join(folder, name));
  const named = [...targets.onTheWay].filter((path) => isWithin(path, folder));
  const clones = new Set([folder, ...inside, ...named].filter((path) => isClone(join(top, path))));
  return [...clones].filter((clone) => !parentsOf(posix.dirname(clone)).some((parent) => clones.has(parent)));
};

const searchClone = async (clone: string, search: Search): Promise<void> => {
  const top = join(search.top, clone);
  const paths = pathspecsIn(clone, search);
  // cleaning a build is too frequent to pay for a second question
  const isBuild = paths.every((path) => SURELY_BUILT.test(path));
  const lists = await Promise.all([
    isBuild ? [] : listHidden({ top, paths }),
    listUncommitted({ top, paths }),
  ]);
  for (const entry of new Map(lists.flat().map((entry) => [entry.path, entry])).values()) {
    const path = posix.join(clone, entry.path);
    if (entry.state === 'edited') add(path, entry, search);
    else if (entry.state === 'untracked') await walk(path, search);
    else if (!search.skipsIgnored)
      for (const kept of isBuildOutput(entry.path) ? clonesIn(path, search) : [path])
        await walk(kept, search);
  }
  if (!existsSync(join(top, '.gitmodules'))) return;
  for (const path of await listSubmodules({ top }))
    if (!/(?:^|\/)\.*(?:\/|$)/.test(path) && isClone(join(top, path)))
      await walk(posix.join(clone, path), search);
};

/** .what = the files among the targets that git cannot bring back: edited, untracked, or ignored and no build output */
export const findUnsaved = async (input: {
  top: string;
  targets: Target[];
  checkTime: () => void;
}): Promise<RescuedFile[]> => {
  const { top, targets } = input;
  const skipsIgnored = targets.every(({ isGuess }) => isGuess);
  const search: Search = { ...input, targets: new TargetSet(targets), skipsIgnored, files: [] };
  // only the index tells which files of a folder git tracks
  const isPlain = targets.every(
    ({ path, pattern, isTrackedOnly }) =>
      !pattern && !(isTrackedOnly && statOf(join(top, path))?.isDirectory()),
  );
  const few = isPlain ? listFew(search) : undefined;
  if (few) return compareWithCommit(few, search);
  if (isClone(top)) await searchClone('.', search);
  // outside of git nothing is ignored, and `lib` or `bin` may well be source
  else if (!skipsIgnored)
    for (const name of readdirSync(top)) if (!SURELY_BUILT.test(name)) await walk(name, search);
  return search.files;
};
