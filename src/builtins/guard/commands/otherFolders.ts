import { posix } from 'node:path';
import { expandGlob } from '../../../shell/expandGlob';
import { asNativePath, asShellPath } from '../../../shell/Scope';
import { type FileEffect, isUnknown, type Trace } from '../../../shell/Trace';
import { findRepoTop, isWithin } from '../../../support/paths';
import { realPathOf, statOf } from '../../../support/realPath';
import { BUILD_OUTPUT, CACHE, isTemporary } from '../places';
import type { Danger } from './Danger';

const OUTSIDE: Danger = {
  does: 'deletes files outside the project, where `undo` keeps no copy',
  instead: 'Move them aside instead',
  asks: true,
};

const OVERWRITES: Danger = {
  does: 'replaces all of a file in the home folder',
  instead: 'Append with `>>`, or use the edit tool',
  asks: true,
};

const EMPTIES_SETTINGS: Danger = {
  does: "empties a file of a machine's settings",
  instead: 'Change only the lines that need it',
  asks: true,
};

const DOWNLOADED =
  /\/(?:\.npm|npm-cache|\.yarn|\.m2\/repository|\.ivy2|\.cargo\/(?:registry|git)|\.nuget\/packages|\.bun\/install|\.pub-cache|go\/pkg|pnpm\/store|\.?Trash|\.?te?mp|logs?|var\/lib\/apt\/lists)(?:\/|$)/i;
// Deeper down, a path is most often inside a project.
const OTHER_DRIVE = /^(?:\/mnt)?\/[a-z](?:\/Users\/[^/]+)?(?:\/[^/]+){1,3}(?:\/\*+)?$/i;
// Servers and the images of databases keep their data in these.
const DATA =
  /^\/(?:srv|mnt(?!\/.\/)|media|data|db|pgdata|bitnami|storage|uploads|backups?|vol(?:umes?)?\d*|Volumes|nfs|exports?|tank|persistent|var\/(?:www|lib|backups|mail|opt|spool)|opt\/[^/]+\/(?:data|storage|uploads)|(?:app|usr\/share\/\w+|usr\/src\/app)\/(?:data|storage|uploads|media))(?:\/|$)/;
// A link in `sites-enabled` only switches a site on, and the others are copies or come with a package.
const SERVER_SETTINGS =
  /^(?:\/usr\/local|\/private)?\/etc\/(?!.*(?:-enabled\/|\.(?:bak|old|orig|lock|pid|tmp|swp)$|apt\/|\/default(?:\.conf)?$))./;
const DATABASE_FILE = /\.(?:db|sqlite3?|rdb|aof|ibd|dump|sql(?:\.gz)?)$|\/(?:ibdata|ib_logfile)\d$/;
const OTHER_HOME = /^\/(?:Users|home)\/[^/]+\/(?:(?:Desktop|Documents|Pictures)\/)?[^/.][^/]*(?:\/\*+)?$/;
const SHARE = /^\/\/\w/;

const isDisposable = (path: string, { root, home }: Trace): boolean => {
  // The folders above the home folder or the project say nothing about what is deleted.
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

const isInProject = (path: string, { root, home }: Trace): boolean => {
  const top = asShellPath(findRepoTop(asNativePath(root)) ?? root);
  // Some people keep their whole home folder in git.
  const project = top === home ? root : top;
  return isWithin(path, project) || isWithin(path, asShellPath(realPathOf(asNativePath(project))));
};

const deletesSomething = (path: string, change: FileEffect, { home }: Trace): boolean => {
  if (isUnknown(path) && !isWithin(path, home)) return false;
  if (SERVER_SETTINGS.test(path) && (change.isRemote || change.isRecursive || statOf(path)?.isFile()))
    return true;
  if (change.isRemote && DATABASE_FILE.test(path) && (DATA.test(path) || isWithin(path, home))) return true;
  const glob = path.replace(/[\ufffc\ufffd]/g, '*');
  const isTree = change.isRecursive || change.isAnyDepth || glob.includes('*');
  const matches = change.isRemote
    ? []
    : expandGlob(asNativePath(change.isAnyDepth ? posix.dirname(glob) : glob));
  const there = matches.flatMap((match) => statOf(match) ?? []);
  // A drive, a share or a server that this process cannot see may still be there for the command.
  if (there.length === 0)
    return (
      isTree &&
      (OTHER_DRIVE.test(path) ||
        DATA.test(path) ||
        SHARE.test(change.path) ||
        (change.isRemote === true && (isWithin(path, home) || /^\/opt\/[^/]+(?:\/\*)?$/.test(path))) ||
        (OTHER_HOME.test(path) && (change.isRemote || !isWithin(path, home))))
    );
  return there.some(
    (stat) => (stat.isDirectory() || stat.isFile()) && (isTree || (stat.isFile() && isWithin(path, home))),
  );
};

/** A site is published by mirroring its build. */
const mirrorsBuild = ({ run }: FileEffect): boolean =>
  run?.name === 'rsync' && run.args.slice(0, -1).some((arg) => BUILD_OUTPUT.test(arg));

/** Finds `>` where `>>` was meant. A program that writes a file there is more likely installing it. */
const truncatesAtHome = (path: string, change: FileEffect, { home }: Trace): boolean => {
  const { how, run, isEdit, isRemote } = change;
  const truncates = how === 'write' && !isEdit && !isRemote && (!run || run.name === 'tee');
  const stat = truncates && isWithin(path, home) ? statOf(asNativePath(path)) : undefined;
  return Boolean(stat?.isFile() && stat.size > 0);
};

const emptiesServerSettings = (path: string, { how, run, isEdit, content }: FileEffect): boolean =>
  how === 'write' &&
  !isEdit &&
  // A write goes through the link in `sites-enabled`.
  SERVER_SETTINGS.test(path.replace('-enabled/', '/')) &&
  (run?.name === 'truncate' || content?.trim() === '');

/** .what = Gives the harm in deleting or overwriting something that lies outside the project. */
export const dangerOutsideProject = (path: string, change: FileEffect, trace: Trace): Danger | undefined => {
  if (emptiesServerSettings(path, change) && !isInProject(path, trace)) return EMPTIES_SETTINGS;
  const isDeletion = change.how === 'delete' && !mirrorsBuild(change);
  if (change.isRemote && change.run?.name === 'truncate' && DATABASE_FILE.test(path)) return OUTSIDE;
  if (!isDeletion && !truncatesAtHome(path, change, trace)) return undefined;
  if (isInProject(path, trace) || isDisposable(path, trace)) return undefined;
  if (!isDeletion) return OVERWRITES;
  return deletesSomething(path, change, trace) ? OUTSIDE : undefined;
};
