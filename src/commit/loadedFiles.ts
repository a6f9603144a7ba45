import { statSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import type { DeclaredRole } from '../domain/DeclaredRole';
import { InputError } from '../domain/errors';
import type { GitSnapshot } from '../git/openGitSnapshot';
import { listUnstaged } from '../git/spawnGit';
import { findRepoTop, posixRelative } from '../support/paths';

// a package.json is read only to resolve imports, and its edits are judged through the index
const NOT_OWN_CODE = /^\.\.\/|(^|\/)(node_modules\/|package\.json$)/;

/** the files below a folder, and from there, that were loaded for some roles */
export const listLoadedFiles = ({ roles, folder }: { roles: DeclaredRole[]; folder: string }): string[] =>
  [...new Set(roles.map(({ loadedFrom }) => loadedFrom))]
    .flat()
    .map((file) => posixRelative(folder, file))
    .filter((path) => !NOT_OWN_CODE.test(path) && !isAbsolute(path))
    .filter((path) => statSync(join(folder, path), { throwIfNoEntry: false })?.isFile());

/** code loads from the folder, so it tells what the commit declares only while the two agree */
export const refuseUnstagedCode = async (input: {
  snapshot: GitSnapshot;
  roles: DeclaredRole[];
}): Promise<void> => {
  const { top, root } = input.snapshot;
  const roles = input.roles.filter(({ source }) => source.kind !== 'package' || source.isLinked);
  const paths = listLoadedFiles({ roles, folder: top });
  const fromRoot = (path: string): string => posixRelative(root, join(top, path));
  // the index lists no file of a submodule, but a read of any one refuses a submodule that has changed
  const byRepository = new Map(paths.map((path) => [findRepoTop(dirname(join(top, path))), path]));
  for (const [repository, path] of byRepository)
    if (repository !== top) await input.snapshot.read(fromRoot(path));

  const [unstaged] = await listUnstaged({ top, paths });
  if (!unstaged) return;
  // a commit of any of them is then known to bear on the hooks
  await Promise.allSettled(paths.map((path) => input.snapshot.read(fromRoot(path))));
  throw new InputError('it declares hooks in code, and has changes that are not staged', {
    file: fromRoot(unstaged),
    code: 'unstaged',
    fix: 'stage or stash those changes',
  });
};
