import { matchesGlob } from '../files/expandGlob';
import type { Trace } from '../shell/Trace';

const under = (folder: string, names: string): string[] =>
  names.split(' ').map((name) => `${folder}/${name}`);

/** `*` stands for any one name */
export const SYSTEM_FOLDERS = [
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

export const SYSTEM_FILES = [
  ...under('/etc', 'passwd shadow group sudoers'),
  '/proc/sysrq-trigger',
  ...under('/bin', 'sh bash'),
];

export const homeFoldersOf = (home: string): string[] => [home, '/root', '/home/*', '/Users/*'];

export const personalFoldersOf = (home: string): string[] =>
  under(home, '.ssh .gnupg .config .local Documents Desktop Pictures Library');

/** a project may live where the system does, as in /usr/src */
export const isInProject = (path: string, { root, home }: Trace): boolean =>
  root !== home && `${path}/`.startsWith(`${root}/`);

const namesOf = (path: string): string[] => path.split('/').filter(Boolean);

/** whether a path, which may hold wildcards, takes in a vital one: it is that path or a folder above it */
export const covers = (path: string, vitals: string[]): boolean => {
  const globs = namesOf(path);
  return vitals
    .map(namesOf)
    .some(
      (names) =>
        globs.length <= names.length &&
        globs.every((glob, at) => names[at] === '*' || matchesGlob(glob, names[at] ?? '')),
    );
};

/** the folder that `folder/*` or `folder/.*` empties; any other path as it is */
export const emptiedBy = (path: string): string => {
  const names = namesOf(path);
  while (/^(?:\*+|\*\.\*|\.\*|\.\[[!^]\.\]\*|\.\?+\*)$/.test(names.at(-1) ?? '')) names.pop();
  return `/${names.join('/')}`;
};
