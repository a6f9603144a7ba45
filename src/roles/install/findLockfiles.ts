import { posix } from 'node:path';
import { ancestorsInRepoOf } from '../../domain/files/ancestorsOf';
import { posixRelative } from '../../domain/files/posixRelative';
import type { Snapshot } from '../../domain/Snapshot';
import { findConflict } from '../../domain/text/findConflict';
import { LOCKFILE_KINDS, type Locked, type LockQuery } from './lockfileKinds';

/** `askedFrom` is the absolute folder of the package.json that asks */
type Query = Omit<LockQuery, 'importer'> & { askedFrom: string };

export interface Lockfile {
  /** relative to the project */
  path: string;
  /** absolute */
  folder: string;
  manager: string;
  lookUp(query: Query): Locked | undefined;
}

export const LOCKFILE_NAMES: readonly string[] = Object.keys(LOCKFILE_KINDS);

/** the lockfiles of the nearest folder that has any: the project's, or its monorepo's */
export const findLockfiles = async ({ snapshot }: { snapshot: Snapshot }): Promise<Lockfile[]> => {
  const { root } = snapshot;
  for (const folder of ancestorsInRepoOf(root) ?? [root]) {
    const found = Object.entries(LOCKFILE_KINDS).map(
      async ([file, { manager, read }]): Promise<Lockfile[]> => {
        const path = posix.join(posixRelative(root, folder), file);
        const text = await snapshot.read(path);
        if (text === null) return [];
        const conflict = findConflict({ text, file: path });
        if (conflict) throw conflict;
        const lookUp = ({ askedFrom, ...query }: Query): Locked | undefined =>
          read(text, { ...query, importer: posixRelative(folder, askedFrom) });
        return [{ path, folder, manager, lookUp }];
      },
    );
    const lockfiles = (await Promise.all(found)).flat();
    if (lockfiles.length > 0) return lockfiles;
  }
  return [];
};
