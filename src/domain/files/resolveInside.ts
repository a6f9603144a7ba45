import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { codeOf, DoubtError } from '../errors';
import { findRepoTop } from './ancestorsOf';

/** as realpath, but also for a file that does not exist yet, or a link to one */
const resolveLinks = (path: string): string => {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
    const folder = resolveLinks(dirname(path));
    const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? resolveLinks(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
  }
};

/** the repository that holds the project, or the project itself outside of any */
export const boundaryOf = (root: string): string => realpathSync.native(findRepoTop(root) ?? root);

/**
 * .what = the real path of a project's file
 * .why = a committed symlink must not make us print or overwrite what lies outside the repository
 */
export const resolveInside = (input: { root: string; boundary: string; path: string }): string => {
  const target = resolveLinks(resolve(input.root, input.path));
  const fromBoundary = relative(input.boundary, target);
  const parts = fromBoundary.toLowerCase().split(sep);
  if (parts[0] !== '..' && !parts.includes('.git') && !isAbsolute(fromBoundary)) return target;
  throw new DoubtError(`the path leads outside the repository's files, to ${target}`, {
    file: input.path,
    mend: 'put the file itself into the repository, in place of any symlink',
  });
};
