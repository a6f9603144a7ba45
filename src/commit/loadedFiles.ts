import { statSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import type { DeclaredRole } from '../domain/DeclaredRole';
import { InputError } from '../domain/errors';
import { listUnstaged } from '../git/spawnGit';
import type { Project } from '../project/Project';
import { findRepoTop, posixRelative } from '../support/paths';

// A package.json is read only to resolve imports, and its edits are judged through the index.
const NOT_OWN_CODE = /^\.\.\/|(^|\/)(node_modules\/|package\.json$)/;

/** Lists the files below a folder that were loaded for some roles, by their paths from that folder. */
export const listLoadedFiles = ({ roles, folder }: { roles: DeclaredRole[]; folder: string }): string[] =>
  [...new Set(roles.map(({ loadedFrom }) => loadedFrom))]
    .flat()
    .map((file) => posixRelative(folder, file))
    .filter((path) => !NOT_OWN_CODE.test(path) && !isAbsolute(path))
    .filter((path) => statSync(join(folder, path), { throwIfNoEntry: false })?.isFile());

/** Code loads from the folder, so it tells what the commit declares only while the two agree. */
export const refuseUnstagedCode = async (
  { root, snapshot, ...project }: Project,
  top: string,
): Promise<void> => {
  const roles = project.roles.filter(({ source }) => source.kind !== 'package' || source.isLinked);
  const paths = listLoadedFiles({ roles, folder: top });
  const fromRoot = (path: string): string => posixRelative(root, join(top, path));
  // The index lists no file of a submodule, but reading any one of them throws if the submodule has changed.
  const byRepository = new Map(paths.map((path) => [findRepoTop(dirname(join(top, path))), path]));
  for (const [repository, path] of byRepository) if (repository !== top) await snapshot.read(fromRoot(path));

  const [unstaged] = await listUnstaged({ top, paths });
  if (!unstaged) return;
  // Reading these files marks them, so that a commit of any of them counts as touching the hooks.
  await Promise.allSettled(paths.map((path) => snapshot.read(fromRoot(path))));
  throw new InputError('it declares hooks in code, and has changes that are not staged', {
    file: fromRoot(unstaged),
    code: 'unstaged',
    fix: 'stage or stash those changes',
  });
};
