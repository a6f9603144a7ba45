import { resolve } from 'node:path';
import type { DeclaredRole } from '../domain/DeclaredRole';
import { copyFolderOf } from '../domain/RoleCopy';
import type { Snapshot } from '../domain/Snapshot';
import { openStampedCache } from '../support/stampedCache';
import type { RoleName } from './namedRoles';

const isCopy = ({ name }: RoleName): boolean => `./${copyFolderOf(name.slice(2))}` === name;

const loadAll = async (snapshot: Snapshot, names: RoleName[]): Promise<DeclaredRole[]> => {
  if (names.length === 0) return [];
  const { loadRolesAt } = await import('./loadRolesAt');
  return (await Promise.all(names.map((named) => loadRolesAt({ snapshot, named })))).flat();
};

/** Copies seldom change, and to read and validate ten of them would add a tenth to every check. */
const loadCached = async (snapshot: Snapshot, names: RoleName[]): Promise<DeclaredRole[]> => {
  const { root } = snapshot;
  const cache = openStampedCache<DeclaredRole[]>({ root, name: 'copies', key: names, isOfFilesAlone: true });
  const cached = cache.read();
  if (cached) return cached;

  const startedAt = Date.now();
  const files: string[] = [];
  const noting =
    <T>(ask: (path: string) => T) =>
    (path: string): T => {
      files.push(resolve(root, path));
      return ask(path);
    };
  const roles = await loadAll(
    { ...snapshot, read: noting(snapshot.read), list: noting(snapshot.list) },
    names,
  );
  cache.write({ value: roles, files, startedAt });
  return roles;
};

/** Loads the roles that are named by a path. `isOnDisk` says that the snapshot is the folder, with nothing laid over it. */
export const loadNamedPaths = async (input: {
  snapshot: Snapshot;
  names: RoleName[];
  isOnDisk?: boolean;
}): Promise<DeclaredRole[]> => {
  const { snapshot, names } = input;
  const copies = input.isOnDisk ? names.filter(isCopy) : [];
  const others = names.filter((named) => !copies.includes(named));
  return [
    ...(copies.length > 0 ? await loadCached(snapshot, copies) : []),
    ...(await loadAll(snapshot, others)),
  ];
};
