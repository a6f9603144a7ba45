import { join } from 'node:path';
import { authorOfPackageRole } from '../domain/author';
import type { DeclaredRole } from '../domain/DeclaredRole';
import { InputError } from '../domain/errors';
import type { Snapshot } from '../domain/Snapshot';
import { findRepoTop, isWithin, posixRelative } from '../support/paths';
import { expandRoleRoot, spellingsOfCheckout } from './expandRoleRoot';
import { findStaleCopy } from './install/findStaleCopy';
import type { Lockfile } from './install/lockfiles';
import { type InstalledPackage, installCommandOf, openInstall, verifyInstall } from './install/verifyInstall';
import { listWorkspaces } from './install/workspaces';
import { resolutionBaseOf } from './load/importFromPackage';
import { loadDeclarations } from './load/loadDeclarations';
import { type Manifest, readManifest } from './readManifest';

/** A role that could be chosen. An invalid one is an error only if it is chosen. */
export interface OfferedRole extends DeclaredRole {
  repo: string;
  invalid?: InputError;
}

export const ROLE_PACKAGE = /^(@[^/]+\/)?rhachet-roles-/;

/**
 * pnpm keeps a package in a folder whose name has its version, and a link may lead out of the repository, so the
 * link is what holds in every checkout. A workspace is committed, and is there before any install.
 */
const folderOf = ({ folder, installedAt, isLinked }: InstalledPackage, root: string): string =>
  posixRelative(root, isLinked && isWithin(folder, findRepoTop(root) ?? root) ? folder : installedAt);

const loadOne = async (input: {
  root: string;
  installed: InstalledPackage;
  lockfiles: Lockfile[];
  /** The project is the package itself, and Node finds it from there by this name. */
  self?: string;
}): Promise<OfferedRole[]> => {
  const { installedAt, copiedFrom, ...source } = input.installed;
  const { name, version } = source;
  const from = input.self ? input.root : resolutionBaseOf({ name, installedAt });
  const install = `run \`${installCommandOf(input.lockfiles)}\``;
  const answer = await loadDeclarations({
    request: { kind: 'package', target: input.self ?? name, root: input.root, from },
    realPath: source.folder,
  });
  if ('error' in answer) {
    const repair = input.self
      ? 'build the package'
      : source.isLinked
        ? 'build the linked package'
        : `${install}, or move to a version that loads`;
    throw new InputError(`${name} ${version} failed to load: ${answer.error.split('\n')[0]}`, {
      fix:
        answer.code === 'ETIMEDOUT'
          ? 'if it is only slow, set RHACHET_HOOKS_LOAD_TIMEOUT to more seconds'
          : repair,
    });
  }
  const stale =
    copiedFrom &&
    findStaleCopy({
      copy: source.folder,
      original: copiedFrom,
      loadedFrom: answer.files,
    });
  if (stale)
    throw new InputError(
      `${name} is installed from ${posixRelative(input.root, copiedFrom)}, in which ${stale} has changed since`,
      { fix: `${install} (Yarn 1 and Bun may need --force)` },
    );

  const { slug: repo, roles } = answer.declarations;
  const folder = folderOf(input.installed, input.root);
  const others = spellingsOfCheckout(input.root).concat([[source.folder, folder]]);
  return roles.map(({ slug, hooks: declared, warnings, invalid }) => {
    const hooks = expandRoleRoot({ hooks: declared, folder, others });
    const author = authorOfPackageRole({ repo, role: slug });
    const role = { author, repo, slug, source, root: folder, hooks, warnings, loadedFrom: answer.files };
    if (!invalid) return role;
    const inputError = new InputError(`${name} ${version}, role "${slug}": ${invalid.message}`, {
      fix: 'correct the declaration, or move to a version of the package in which it is right',
    });
    // With no slug, no one could name the role, and its entries would pass for orphans.
    if (invalid.path.length === 0 || invalid.path[0] === 'slug') throw inputError;
    return { ...role, invalid: inputError };
  });
};

/** Loads the package whose source the project is, with its paths as they are where it is installed. */
export const loadOwnPackage = async (input: {
  root: string;
  name: string;
  manifest: Record<string, unknown>;
}): Promise<OfferedRole[]> => {
  const { root, name, manifest } = input;
  const installedAt = join(root, 'node_modules', name);
  const version = String(manifest.version ?? '');
  const installed = { kind: 'package', name, version, folder: root, installedAt, isLinked: false } as const;
  // A package can name itself only if it has `exports`, and without them its folder leads to its main file.
  const roles = await loadOne({ root, installed, lockfiles: [], self: manifest.exports ? name : `${root}/` });
  for (const { invalid } of roles) if (invalid) throw invalid;
  return roles;
};

/** Loads the roles of the `rhachet-roles-*` dependencies. A package that cannot be trusted is an error. */
export const loadPackageRoles = async (input: {
  snapshot: Snapshot;
  manifests: Manifest[];
}): Promise<OfferedRole[]> => {
  const asked = input.manifests.flatMap((manifest) =>
    manifest.dependencies
      .filter(({ name }) => ROLE_PACKAGE.test(name))
      .map((dependency) => ({ manifest, dependency })),
  );
  if (asked.length === 0) return [];

  const install = await openInstall(input);
  const packages = new Map<string, InstalledPackage>();
  for (const { manifest, dependency } of asked) {
    const installed = await verifyInstall({ install, manifest, dependency });
    if (installed) packages.set(installed.folder, installed);
  }
  return (
    await Promise.all([...packages.values()].map((installed) => loadOne({ ...install, installed })))
  ).flat();
};

/** Gives null for a project that has no workspaces. */
export const loadWorkspaceRoles = async (input: {
  snapshot: Snapshot;
  manifest: Manifest;
}): Promise<OfferedRole[] | null> => {
  const { snapshot } = input;
  const { workspaces } = input.manifest.document.value;
  if (!workspaces && (await snapshot.read('pnpm-workspace.yaml')) === null) return null;
  const folders = await listWorkspaces({ snapshot, workspaces });
  const manifests = await Promise.all(folders.map((folder) => readManifest({ snapshot, folder })));
  return loadPackageRoles({ snapshot, manifests: manifests.filter((manifest) => manifest !== null) });
};
