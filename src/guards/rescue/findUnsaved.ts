import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { hasUnpushedCommits, listCommitted, listSubmodules, listUncommitted } from '../../git/unsaved';
import { statOf } from '../../support/realPath';
import { matchesWildcard } from '../../support/wildcard';
import { BUILD_OUTPUT, CACHE } from '../places';
import { isSameAsBlob } from './blobs';
import { bytesOf, fileAt, MAX_FILES, type RescuedFile, TooMuch } from './store';
import type { Target } from './targets';

const isAtOrBelow = (path: string, folder: string): boolean =>
  folder === '.' || `${path}/`.startsWith(`${folder}/`);

const parentsOf = (path: string): string[] =>
  path === '.' ? ['.'] : [path, ...parentsOf(posix.dirname(path))];

/** looks targets up by a path's parents, since a command may name thousands */
const indexTargets = (targets: Target[]) => {
  const byPath = new Map<string, Target[]>();
  for (const target of targets)
    byPath.set(target.path, [...(byPath.get(target.path) ?? []).slice(-20), target]);
  const above = new Set([...byPath.keys()].flatMap(parentsOf));
  const over = (path: string, isTracked: boolean): Target[] =>
    parentsOf(path)
      .flatMap((parent) => byPath.get(parent) ?? [])
      .filter(({ isTrackedOnly }) => isTracked || !isTrackedOnly);
  return {
    paths: [...byPath.keys()],
    reaches: (folder: string): boolean => above.has(folder) || over(folder, true).length > 0,
    takes: (file: string, isTracked: boolean): boolean =>
      over(file, isTracked).some(
        ({ pattern }) => !pattern || matchesWildcard(pattern, file) || matchesWildcard(`${pattern}/*`, file),
      ),
  };
};

// git tests every file against every pathspec
const MOST_PATHSPECS = 8;

const pathspecsFor = (paths: string[]): string[] =>
  paths.length <= MOST_PATHSPECS
    ? paths
    : [parentsOf(paths[0] ?? '.').find((parent) => paths.every((path) => isAtOrBelow(path, parent))) ?? '.'];

const isClone = (folder: string): boolean => existsSync(join(folder, '.git'));

const FEW_FILES = 300;
const FEW_BYTES = 2 ** 23;

/** the files of a few small, plain targets; undefined where only `git status` can tell what matters */
const listFew = (top: string, targets: Target[]): RescuedFile[] | undefined => {
  if (targets.some(({ pattern }) => pattern)) return undefined;
  const files: RescuedFile[] = [];
  const paths = new Set(targets.map(({ path }) => path));
  if (
    [...new Set([...paths].flatMap((path) => parentsOf(path).slice(1)))].some(
      (parent) => parent !== '.' && isClone(join(top, parent)),
    )
  )
    return undefined;
  for (const path of paths) {
    if (paths.size > FEW_FILES || BUILD_OUTPUT.test(path) || posix.basename(path) === '.git')
      return undefined;
    const found = fileAt(top, path);
    files.push(...found);
    if (found.length === 0 && statOf(join(top, path))?.isDirectory())
      for (const name of readdirSync(join(top, path)))
        if (!CACHE.test(name)) paths.add(posix.join(path, name));
  }
  return bytesOf(files) > FEW_BYTES ? undefined : files;
};

/** `git status` reads the whole index, which in a repository of 100,000 files takes longer than the rest of a rescue */
const findAmongFew = async (top: string, files: RescuedFile[], targets: Target[]): Promise<RescuedFile[]> => {
  const { paths, takes } = indexTargets(targets);
  const ids =
    files.length > 0 && isClone(top) ? await listCommitted({ top, paths }) : new Map<string, string>();
  const unsaved: RescuedFile[] = [];
  for (const file of files) {
    const committed = ids.get(file.path);
    // a file that is only staged looks untracked from here, so one that git is told by name counts as tracked
    const isTaken = paths.includes(file.path) || takes(file.path, committed !== undefined);
    if (isTaken && !(committed && (await isSameAsBlob(join(top, file.path), committed))))
      unsaved.push({ ...file, committed });
  }
  return unsaved;
};

const findByStatus = async (
  top: string,
  targets: Target[],
  checkTime: () => void,
): Promise<RescuedFile[]> => {
  const { paths, reaches, takes } = indexTargets(targets);
  const files: RescuedFile[] = [];
  const add = (path: string, isTracked: boolean, committed?: string): void => {
    if (takes(path, isTracked)) files.push(...fileAt(top, path, committed));
    if (files.length > MAX_FILES) throw new TooMuch();
  };

  const walk = async (path: string, skips?: RegExp): Promise<void> => {
    checkTime();
    if (skips && (CACHE.test(path) || skips.test(posix.basename(path)))) return;
    if (!statOf(join(top, path))?.isDirectory()) return add(path, false);
    if (!reaches(path)) return;
    if (skips && isClone(join(top, path))) return visitClone(path);
    for (const name of readdirSync(join(top, path))) await walk(posix.join(path, name), skips);
  };

  const visitClone = async (clone: string): Promise<void> => {
    const folder = join(top, clone);
    // history that is nowhere else goes with its folder, so such a clone is copied whole
    const isGoing =
      clone !== '.' &&
      statOf(join(folder, '.git'))?.isDirectory() &&
      targets.some(({ path, pattern }) => !pattern && isAtOrBelow(`${clone}/.git`, path)) &&
      takes(`${clone}/.git/HEAD`, false);
    if (isGoing && (await hasUnpushedCommits({ top: folder }))) {
      for (const name of readdirSync(folder))
        await walk(posix.join(clone, name), name === '.git' ? undefined : CACHE);
      return;
    }
    const inside = paths.some((path) => isAtOrBelow(clone, path))
      ? ['.']
      : paths
          .filter((path) => isAtOrBelow(path, clone))
          .map((path) => posix.relative(`/${clone}`, `/${path}`));
    // git lists nothing for a path that lies in another clone, so it is asked about that clone's folder
    const asked = new Set(
      inside.map(
        (path) =>
          parentsOf(path)
            .slice(0, -1)
            .findLast((parent) => isClone(join(folder, parent))) ?? path,
      ),
    );
    for (const entry of await listUncommitted({ top: folder, paths: pathspecsFor([...asked]) })) {
      const path = posix.join(clone, entry.path);
      if (entry.state === 'edited') add(path, true, entry.committed);
      else if (entry.state === 'untracked') await walk(path, CACHE);
      else await walk(path, BUILD_OUTPUT);
    }
    if (existsSync(join(folder, '.gitmodules')))
      for (const path of await listSubmodules({ top: folder }))
        if (
          isAtOrBelow(posix.join(clone, path), clone) &&
          !posix.join(clone, path).startsWith('..') &&
          posix.join(clone, path) !== clone &&
          isClone(join(folder, path))
        )
          await walk(posix.join(clone, path), CACHE);
  };

  if (isClone(top)) await visitClone('.');
  else for (const name of readdirSync(top)) await walk(name, BUILD_OUTPUT);
  return files;
};

/** .what = the files among the targets that git cannot bring back: edited, untracked, or ignored and no build output */
export const findUnsaved = ({
  top,
  targets,
  checkTime,
}: {
  top: string;
  targets: Target[];
  checkTime: () => void;
}): Promise<RescuedFile[]> => {
  const few = listFew(top, targets);
  return few ? findAmongFew(top, few, targets) : findByStatus(top, targets, checkTime);
};
