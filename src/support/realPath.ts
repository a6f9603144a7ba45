import { existsSync, lstatSync, readlinkSync, realpathSync, type Stats } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';

/** Joins paths and keeps `..`, because after a link it leads to the parent of the link's target. */
export const joinPath = (folder: string, path: string): string =>
  isAbsolute(path) ? path : `${folder}${sep}${path}`;

const MAX_STEPS = 64;

/** Gives undefined also for a path that cannot be looked at, since the agent could not change it either. */
export const statOf = (path: string): Stats | undefined => {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
};

/** Gives where a path leads once links are followed, even if the file is yet to be made. */
export const realPathOf = (path: string, { followLast = true, steps = MAX_STEPS } = {}): string => {
  const folder = dirname(path);
  if (folder === path || steps === 0) return resolve(path);
  // /dev/stdout and its like lead to this process's streams, not to the agent's.
  if (/^\/(?:dev\/(?:std|fd\/)|proc\/)/.test(path)) return resolve(path);
  // On macOS and Windows, this also gives the last name in the letter case that the disk and git know it by.
  if (followLast ? existsSync(path) : statOf(path)?.isSymbolicLink() === false)
    return realpathSync.native(path);
  const isDangling = followLast && statOf(path)?.isSymbolicLink();
  return isDangling
    ? realPathOf(joinPath(folder, readlinkSync(path)), { steps: steps - 1 })
    : join(realPathOf(folder, { steps: steps - 1 }), basename(path));
};
