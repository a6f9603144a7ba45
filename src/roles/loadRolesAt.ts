import { posix, resolve } from 'node:path';
import { authorOfCopy, authorOfPlugin } from '../domain/author';
import type { DeclaredRole } from '../domain/DeclaredRole';
import { InputError } from '../domain/errors';
import { copyFolderOf } from '../domain/RoleCopy';
import type { Snapshot } from '../domain/Snapshot';
import { posixRelative } from '../support/paths';
import { loadFileRole } from './loadFileRole';
import { loadPluginRole } from './loadPluginRole';
import type { RoleName } from './namedRoles';

export const isRoleFile = (name: string): boolean => name.endsWith('.role.json');

const loadPlugin = async (input: Parameters<typeof loadPluginRole>[0]): Promise<DeclaredRole[]> => {
  const plugin = await loadPluginRole(input);
  if (!plugin) return [];
  const { path, invalid: _none, ...role } = plugin;
  const source = { kind: 'folder', path } as const;
  return [{ ...role, author: authorOfPlugin(role.slug), source, root: input.folder, loadedFrom: [] }];
};

/**
 * .what = Loads the `*.role.json` files of a folder or, where it has none, the Claude Code plugin that it is.
 * .why = Only data is read, so that nothing from another repository runs before an agent fires a hook.
 */
export const loadFolderRoles = async (input: {
  snapshot: Snapshot;
  folder: string;
}): Promise<DeclaredRole[]> => {
  const { snapshot, folder } = input;
  const names = (await snapshot.list(folder)) ?? [];
  const loadFile = (name: string): Promise<DeclaredRole> =>
    loadFileRole({ snapshot, named: { name: posix.join(folder, name), locate: () => ({}) } });
  const roles = names.some(isRoleFile)
    ? await Promise.all(names.filter(isRoleFile).sort().map(loadFile))
    : await loadPlugin({ snapshot, folder, names });
  if (copyFolderOf(folder) !== folder) return roles;

  // A copy goes by its own name, so two sources may use one slug.
  const name = posix.basename(folder);
  return roles.map((role) => ({
    ...role,
    author: authorOfCopy(roles.length === 1 ? name : `${name}/${role.slug}`),
    source: { kind: 'folder', path: 'path' in role.source ? role.source.path : folder },
  }));
};

/** Gives the path from the project that a role's name stands for. */
export const pathOfRoleName = (root: string, name: string): string =>
  posixRelative(root, resolve(root, name.replaceAll('\\', '/')));

/** Loads what a path among the named roles leads to, which is a role file or a folder. */
export const loadRolesAt = async (input: {
  snapshot: Snapshot;
  named: RoleName;
}): Promise<DeclaredRole[]> => {
  const { snapshot, named } = input;
  const folder = pathOfRoleName(snapshot.root, named.name);
  if ((await snapshot.list(folder)) === null) return [await loadFileRole(input)];
  const roles = await loadFolderRoles({ snapshot, folder });
  if (roles.length > 0) return roles;
  throw new InputError(`the folder ${named.name} has no *.role.json file, and is no Claude Code plugin`, {
    ...named.locate(),
    fix: 'name the folder that has them, or add its files to git',
  });
};
