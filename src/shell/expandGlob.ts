import { readdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { joinPath } from '../support/realPath';
import { matchesWildcard } from '../support/wildcard';

export const isGlob = (text: string): boolean => /[*?[]/.test(text);

/** It errs towards matching: `?` and `[a-z]` count as `*`, and case is ignored. */
export const matchesGlob = (glob: string, name: string): boolean =>
  (glob[0] === '.' || name[0] !== '.') &&
  name.length >= glob.replace(/\[[^\]]{1,64}\]/g, '?').replaceAll('*', '').length &&
  matchesWildcard(glob.replace(/\?|\[[^\]]{1,64}\]/g, '*').toLowerCase(), name.toLowerCase());

const namesIn = (folder: string): string[] => {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
};

const MAX_FOLDERS = 200;
const MAX_LEVELS = 16;

/** Gives the path as written, then the files that its wildcards match now. */
export const expandGlob = (path: string, levels = MAX_LEVELS): string[] => {
  if (levels === 0 || !isGlob(path)) return [path];
  const glob = basename(path);
  const folders = expandGlob(dirname(path), levels - 1).slice(0, MAX_FOLDERS);
  const matches = folders.flatMap((folder) =>
    namesIn(folder)
      .filter((name) => matchesGlob(glob, name))
      .map((name) => joinPath(folder, name)),
  );
  return [path, ...matches];
};
