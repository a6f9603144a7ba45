import { posix } from 'node:path';
import { matchesGlob } from '../../../shell/expandGlob';
import { readArgs } from '../../../shell/readArgs';
import { asNativePath, asShellPath, resolveIn, UNKNOWN_FOLDER } from '../../../shell/Scope';
import { type FileEffect, type ProgramCall, type Trace, UNSET, WHOLE_TREE } from '../../../shell/Trace';
import { findRepoTop, isBelow, isWithin } from '../../../support/paths';
import { realPathOf } from '../../../support/realPath';
import { isInTemporaryFolder } from '../places';
import type { Danger } from './Danger';
import { DISK_WRITE, isDisk } from './disks';
import { dangerOutsideProject } from './otherFolders';

const under = (folder: string, names: string): string[] =>
  names.split(' ').map((name) => `${folder}/${name}`);

/** `*` stands for any one name. */
const SYSTEM_FOLDERS = [
  ...under('', 'bin boot dev etc home lib lib32 lib64 media mnt nix opt proc run sbin snap srv sys usr var'),
  ...under(
    '',
    'Applications Library System Users Volumes private private/etc private/var System/* boot/* lib/*',
  ),
  ...under(
    '/usr',
    'bin sbin lib lib32 lib64 libexec include share src local local/bin local/lib lib/systemd lib/x86_64-linux-gnu',
  ),
  ...under('/var', 'lib log db spool backups lib/dpkg lib/rpm lib/docker lib/mysql lib/postgresql'),
  ...under('/etc', 'apt ssh ssl systemd pam.d sudoers.d security network init.d'),
  ...['/c', '/mnt/c'].flatMap((drive) => [
    drive,
    `${drive}/Program Files`,
    ...under(drive, 'Users Users/* Windows Windows/System32'),
  ]),
];

const SYSTEM_FILES = [
  ...under('/etc', 'passwd shadow group sudoers'),
  '/proc/sysrq-trigger',
  ...under('/bin', 'sh bash'),
];

const homeFoldersOf = (home: string): string[] => [home, '/root', '/home/*', '/Users/*'];

const personalFoldersOf = (home: string): string[] =>
  under(home, '.ssh .gnupg .config .local Documents Desktop Pictures Library AppData/Roaming OneDrive');

/** A project may live where the system does, as in /usr/src. */
const isInProject = (path: string, { root, home }: Trace): boolean => root !== home && isWithin(path, root);

const namesOf = (path: string): string[] => path.split('/').filter(Boolean);

/** Tells whether a path, which may hold wildcards, is a vital one or a folder above one. */
const covers = (path: string, vitals: string[]): boolean => {
  const globs = namesOf(path);
  return vitals
    .map(namesOf)
    .some(
      (names) =>
        globs.length <= names.length &&
        globs.every((glob, at) => names[at] === '*' || matchesGlob(glob, names[at] ?? '')),
    );
};

/** Gives the folder that `folder/*` or `folder/.*` empties, and any other path as it is. */
const emptiedBy = (path: string): string => {
  const names = namesOf(path);
  while (/^(?:\*+|\*\.\*|\.\*|\.\[[!^]\.\]\*|\.\?+\*)$/.test(names.at(-1) ?? '')) names.pop();
  return `/${names.join('/')}`;
};

/** .what = Gives the harm in changing who may use the system's files. */
export const dangerOfPermissions = (
  { name, args, cwd, isRemote, isOnServer }: ProgramCall,
  trace: Trace,
): Danger | undefined => {
  if (!/^(?:chmod|chown|chgrp|chattr|chcon|setfacl)$/.test(name)) return undefined;
  const { operands, has } = readArgs(args);
  const isRecursive = has('R recursive');
  // A container's user is routinely given its home folder back.
  const vitals = [...SYSTEM_FOLDERS, ...(isRemote && !isOnServer ? [] : homeFoldersOf(trace.home))];
  const isVital = (path: string): boolean =>
    isRecursive || path.endsWith(WHOLE_TREE)
      ? !isInProject(emptiedBy(path), trace) && covers(emptiedBy(path), vitals)
      : path === '/' || (SYSTEM_FILES.includes(path) && /^0?(?:000|[67]{3})$/.test(operands[0] ?? ''));
  if (!operands.some((operand) => isVital(resolveIn(cwd, operand)))) return undefined;
  return {
    does: 'changes permissions across a system or home folder',
    instead: 'Change only the file that needs it',
  };
};

const removes = (what: string): Danger => ({
  does: `removes ${what}`,
  instead: 'Name the exact files that should go',
});

const SYSTEM_FILE: Danger = {
  does: 'changes a file that the system needs to start',
  instead: 'Use the tool that manages that file',
};
const UNSET_FOLDER: Danger = {
  does: 'would empty the root folder, as a variable is not set',
  instead: `Set it here, or write \${NAME:?}`,
};

const realShellPathOf = (path: string, followLast: boolean): string =>
  asShellPath(realPathOf(asNativePath(path), { followLast }));

const dangerToRepository = (path: string, { root }: Trace): Danger | undefined => {
  const top = asShellPath(findRepoTop(asNativePath(root)) ?? root);
  if (covers(emptiedBy(path), [root])) return removes('the whole project, with its uncommitted work');

  const parts = ['objects', 'objects/pack', 'refs', 'refs/heads'];
  const isOwn = [root, top].some((folder) =>
    covers(
      emptiedBy(path),
      parts.map((part) => `${folder}/.git/${part}`),
    ),
  );
  // A clone inside the project or in a temporary folder is often stripped of its history on purpose.
  const isScratch = isBelow(posix.dirname(path), root) || isInTemporaryFolder(posix.dirname(path));
  return isOwn || (posix.basename(path) === '.git' && !isScratch)
    ? removes("a repository's .git, with unpushed history")
    : undefined;
};

const dangerOfRemoval = (path: string, change: FileEffect, trace: Trace): Danger | undefined => {
  const isRecursive = change.isRecursive || path.endsWith(WHOLE_TREE);
  const folder = emptiedBy(path);
  if (!isRecursive && folder === path) return undefined;
  const coversAny = (vitals: string[]): boolean => !isInProject(folder, trace) && covers(folder, vitals);

  if (/^(?:\/mnt)?\/[a-z]$/i.test(folder) && !isInProject(folder, trace)) return removes('a whole drive');
  if (coversAny(SYSTEM_FOLDERS) || /^(?:\/private)?\/tmp$/.test(path))
    return removes('the root or a system folder');
  if (coversAny(homeFoldersOf(trace.home))) return removes('a home folder');
  if (change.how === 'move' || !isRecursive) return undefined;
  if (coversAny(personalFoldersOf(trace.home))) return removes("the user's documents, keys or settings");
  return dangerToRepository(path, trace);
};

/** .what = Gives the harm in writing, moving or deleting one path. */
export const dangerOfChange = (change: FileEffect, trace: Trace): Danger | undefined => {
  const isWrite = change.how === 'write';
  if (change.how === 'delete' && change.path === `${UNKNOWN_FOLDER}/${UNSET}/*`) return UNSET_FOLDER;
  const followLast = isWrite || /\/\.?$/.test(change.path);
  const real = realShellPathOf(change.path, followLast);
  for (const path of new Set([posix.resolve(change.path), real])) {
    if (isDisk(path)) return DISK_WRITE;
    if (SYSTEM_FILES.includes(path)) return SYSTEM_FILE;
    const danger = isWrite ? undefined : dangerOfRemoval(path, change, trace);
    if (danger) return danger;
  }
  return dangerOutsideProject(real, change, trace);
};
