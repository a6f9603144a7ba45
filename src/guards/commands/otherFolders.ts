import { posix } from 'node:path';
import { expandGlob } from '../../shell/expandGlob';
import { asNativePath, asShellPath } from '../../shell/Scope';
import { type FileEffect, isUnknown, type Trace } from '../../shell/Trace';
import { findRepoTop } from '../../support/paths';
import { realPathOf, statOf } from '../../support/realPath';
import { BUILD_OUTPUT, CACHE, isTemporary, isWithin } from '../places';
import type { Danger } from './Danger';

const OUTSIDE: Danger = {
  does: 'deletes files outside the project, where `undo` keeps no copy',
  instead: 'Move them aside instead',
  asks: true,
};

const DOWNLOADED =
  /\/(?:\.npm|npm-cache|\.yarn|\.m2\/repository|\.ivy2|\.cargo\/(?:registry|git)|\.nuget\/packages|\.bun\/install|\.pub-cache|go\/pkg|pnpm\/store|\.?Trash|\.?te?mp|logs?|var\/lib\/apt\/lists)(?:\/|$)/i;
// deeper down there is most often a project, which another tool knows by that path
const OTHER_DRIVE = /^(?:\/mnt)?\/[a-z](?:\/Users)?(?:\/[^/]+){1,3}(?:\/\*+)?$/i;
const DATA = /^\/(?:srv|mnt(?!\/.\/)|media|data|backups?|Volumes|var\/(?:www|lib|backups))\//;

const isDisposable = (path: string, { root, home }: Trace): boolean => {
  // the folders above the home folder or the project say nothing about what is deleted
  const own = [posix.dirname(root), home].find((folder) => isWithin(path, folder));
  const rest = path.slice(own?.length);
  return (
    isTemporary(path, root) ||
    CACHE.test(rest) ||
    DOWNLOADED.test(rest) ||
    /\/caches?(?:\/|$)/i.test(rest) ||
    (BUILD_OUTPUT.test(posix.basename(rest.replace(/\/\*+$/, ''))) &&
      !/\/(?:bin|lib|site)(?:\/\*+)?$/.test(rest))
  );
};

/** .what = the harm in deleting something that lies outside the project */
export const dangerOutsideProject = (path: string, change: FileEffect, trace: Trace): Danger | undefined => {
  const { root, home } = trace;
  if (change.how !== 'delete' || change.isRemote) return undefined;
  // a site is published by mirroring its build
  if (change.run?.name === 'rsync' && change.run.args.slice(0, -1).some((arg) => BUILD_OUTPUT.test(arg)))
    return undefined;
  const top = asShellPath(findRepoTop(asNativePath(root)) ?? root);
  const projects = [root, top === home ? root : top].flatMap((folder) => [
    folder,
    asShellPath(realPathOf(asNativePath(folder))),
  ]);
  if (projects.some((folder) => isWithin(path, folder)) || isDisposable(path, trace)) return undefined;
  if (isUnknown(path))
    return isWithin(path, home)
      ? dangerOutsideProject(path.replace(/[\ufffc\ufffd]/g, '*'), change, trace)
      : undefined;

  const isTree = change.isRecursive || change.isAnyDepth || path.includes('*');
  const there = expandGlob(asNativePath(change.isAnyDepth ? posix.dirname(path) : path)).flatMap(
    (match) => statOf(match) ?? [],
  );
  // a drive or a share that this process cannot see may still be there for the command
  if (there.length === 0) return isTree && (OTHER_DRIVE.test(path) || DATA.test(path)) ? OUTSIDE : undefined;
  return there.some((stat) =>
    stat.isDirectory() ? isTree : stat.isFile() && (isTree || isWithin(path, home)),
  )
    ? OUTSIDE
    : undefined;
};
