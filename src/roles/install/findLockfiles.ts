import { posix, resolve } from 'node:path';
import { ancestorsInRepoOf } from '../../domain/files/ancestorsOf';
import { posixRelative } from '../../domain/files/posixRelative';
import type { Snapshot } from '../../domain/Snapshot';
import { findConflict } from '../../domain/text/findConflict';

export interface LockQuery {
  name: string;
  range: string;
  /** absolute: the folder of the package.json that asks, and the folder in node_modules */
  askedFrom: string;
  installedAt: string;
}

export interface Lockfile {
  /** relative to the project */
  path: string;
  manager: string;
  versionOf(query: LockQuery): string | undefined;
}

type Reader = (text: string, query: LockQuery, pathTo: (folder: string) => string) => string | undefined;

const literal = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
const find = (text: string, pattern: string): string | undefined => new RegExp(pattern, 'm').exec(text)?.[1];

// a lockfile can run to megabytes, and parsing it whole would take longer than all the rest of a check
const readNpm: Reader = (text, { installedAt }, pathTo) =>
  find(text, `"${literal(pathTo(installedAt))}":\\s*\\{[^{}]*?"version":\\s*"([^"]+)"`);

const readPnpm: Reader = (text, { name, askedFrom }, pathTo) => {
  const entry = `['"]?${literal(name)}['"]?:\\r?\\n +specifier: .*\\r?\\n +version: ['"]?(\\d[^\\s('"]*)`;
  const importer = `^  ['"]?${literal(pathTo(askedFrom))}['"]?:\\r?\\n(?:    .*\\r?\\n)*?`;
  return (
    find(text, `${importer} {6}${entry}`) ??
    (pathTo(askedFrom) === '.' ? find(text, `^ {2}${entry}`) : undefined)
  );
};

const readYarn: Reader = (text, { name, range }) =>
  find(
    text,
    `(?:^|, )"?${literal(name)}@(?:npm:)?${literal(range)}(?:"?,.*|"?):\\r?\\n +version:? "?([^\\s"]+)`,
  );

const readBun: Reader = (text, { name }) =>
  find(text, `^ +"${literal(name)}": \\["${literal(name)}@(\\d[^"]*)"`);

const KINDS: Record<string, { manager: string; read: Reader }> = {
  'pnpm-lock.yaml': { manager: 'pnpm', read: readPnpm },
  'yarn.lock': { manager: 'yarn', read: readYarn },
  'bun.lock': { manager: 'bun', read: readBun },
  'npm-shrinkwrap.json': { manager: 'npm', read: readNpm },
  'package-lock.json': { manager: 'npm', read: readNpm },
};

export const LOCKFILE_NAMES: readonly string[] = Object.keys(KINDS);

/** the lockfiles of the nearest folder that has any: the project's, or its monorepo's */
export const findLockfiles = async ({ snapshot }: { snapshot: Snapshot }): Promise<Lockfile[]> => {
  const { root } = snapshot;
  for (const folder of ancestorsInRepoOf(root) ?? [root]) {
    const read = async ([name, kind]: [string, (typeof KINDS)[string]]): Promise<Lockfile[]> => {
      const path = posix.join(posixRelative(root, folder), name);
      const text = await snapshot.read(path);
      if (text === null) return [];
      const conflict = findConflict({ text, file: path });
      if (conflict) throw conflict;
      const pathTo = (target: string): string => posixRelative(folder, resolve(target));
      return [{ path, manager: kind.manager, versionOf: (query) => kind.read(text, query, pathTo) }];
    };
    const lockfiles = (await Promise.all(Object.entries(KINDS).map(read))).flat();
    if (lockfiles.length > 0) return lockfiles;
  }
  return [];
};
