// A repository's store lies in the user's state folder. A sandbox that cannot write there gets one in the
// temporary folder, and a checkout that has been moved leaves one behind under its old path.
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { isWithin } from '../../support/paths';
import { realPathOf, statOf } from '../../support/realPath';
import {
  findCommonGitFolder,
  findMainCheckout,
  findStateHome,
  userFolderOf,
} from '../../support/stateFolder';
import { readSaves, type Save } from './store';

const storeIn = (home: string, checkout: string): string => join(userFolderOf({ home, checkout }), 'undo');

/** Lists what may stand in for the state folder. A sandbox often sets a `TMPDIR` that the user's terminal lacks. */
const temporaryHomesOf = (checkout: string): string[] =>
  [...new Set([...(process.platform === 'win32' ? [] : ['/tmp']), tmpdir()])]
    .filter((folder) => !isWithin(realPathOf(folder), checkout))
    .map((folder) => join(folder, `rhachet-hooks-${process.getuid?.() ?? 'state'}`));

/** Anyone may have made a folder of that name in a shared place, to read the copies or to plant some. */
const isPrivate = (folder: string): boolean => {
  const stat = statOf(folder);
  if (!stat?.isDirectory()) return false;
  return !process.getuid || (stat.uid === process.getuid() && (stat.mode & 0o077) === 0);
};

/** .what = Lists the folders that may hold this user's stores. */
export const listHomes = (root: string): string[] => [
  findStateHome(),
  ...temporaryHomesOf(findMainCheckout(root)).filter(isPrivate),
];

/** This file moves with the repository, and lists each path at which it has had a store. */
const fileOfPlaces = (root: string): string | null => {
  const git = findCommonGitFolder(root);
  return git && join(git, 'rhachet-hooks/places');
};

const readPlaces = (file: string | null): string[] => {
  try {
    return file ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
  } catch {
    return [];
  }
};

const notePlace = (root: string, checkout: string): void => {
  const file = fileOfPlaces(root);
  if (!file || readPlaces(file).includes(checkout)) return;
  try {
    mkdirSync(dirname(file), { recursive: true });
    appendFileSync(file, `${checkout}\n`);
  } catch {
    // Git's folder is read-only in some sandboxes, and only a later move would need the note.
  }
};

/** Only a real write shows what a sandbox permits. */
const prepare = (store: string): string => {
  mkdirSync(store, { recursive: true, mode: 0o700 });
  appendFileSync(join(store, 'writable'), '');
  return store;
};

/** .what = Gives the store to write to, and makes it if need be. It throws if there can be none. */
export const openStore = (root: string): string => {
  const checkout = findMainCheckout(root);
  notePlace(root, checkout);
  try {
    return prepare(storeIn(findStateHome(), checkout));
  } catch (error) {
    for (const home of temporaryHomesOf(checkout))
      try {
        mkdirSync(home, { recursive: true, mode: 0o700 });
        if (isPrivate(home)) return prepare(storeIn(home, checkout));
      } catch {
        // The next folder may serve.
      }
    throw error;
  }
};

/** .what = Reads the saves of all of a repository's stores, newest first. */
export const readAllSaves = (root: string): Save[] => {
  const checkout = findMainCheckout(root);
  // While an earlier place is still there, this checkout is a copy of it, and its losses are not ours.
  const places = [checkout, ...new Set(readPlaces(fileOfPlaces(root)).filter((place) => !existsSync(place)))];
  return listHomes(root)
    .flatMap((home) =>
      places.flatMap((place) =>
        readSaves(storeIn(home, place)).map((save) =>
          isWithin(save.top, place) ? { ...save, top: checkout + save.top.slice(place.length) } : save,
        ),
      ),
    )
    .sort((a, b) => b.time - a.time);
};
