import { posix } from 'node:path';
import { InputError } from '../domain/errors';
import type { Snapshot } from '../domain/Snapshot';
import { findLockfiles } from '../roles/install/lockfiles';
import { readManifest } from '../roles/readManifest';

export interface PackageManager {
  name: string;
  /** where an install runs, from the project: its own folder, or its monorepo's */
  folder: string;
  /** as the `packageManager` field pins it */
  version: string | undefined;
  lockText: string | null;
}

export const findPackageManager = async ({ snapshot }: { snapshot: Snapshot }): Promise<PackageManager> => {
  const lockfiles = await findLockfiles({ snapshot });
  const folder = posix.dirname(lockfiles[0]?.path ?? '.');
  const field = (await readManifest({ snapshot, folder }))?.document.value.packageManager;
  const [, pinned, version] = /^(npm|pnpm|yarn|bun)@([\w.-]+)/.exec(String(field)) ?? [];
  // bun's older lockfile is binary, so the engine does not know it
  const hasBunLock = (await snapshot.list(folder))?.includes('bun.lockb');
  const name = pinned ?? lockfiles[0]?.manager ?? (hasBunLock ? 'bun' : 'npm');
  const lockfile = lockfiles.find(({ manager }) => manager === name);
  return { name, folder, version, lockText: lockfile ? await snapshot.read(lockfile.path) : null };
};

/** the command that makes this package a dependency */
export const addCommandOf = ({ name }: PackageManager): string =>
  `${name} ${name === 'npm' ? 'install' : 'add'} -D ${name === 'yarn' ? 'rhachet-hooks@' : ''}github:ehmpathy/rhachet-hooks-action`;

/** agents and git start plain `node`, which finds no package there, so a set-up would bind hooks that never run */
export const refusePlugAndPlay = async ({ snapshot }: { snapshot: Snapshot }): Promise<void> => {
  const { folder } = await findPackageManager({ snapshot });
  if ((await snapshot.list(folder))?.includes('.pnp.cjs'))
    throw new InputError("Yarn's Plug'n'Play install has no node_modules, which hooks need", {
      file: posix.join(folder, '.pnp.cjs'),
      fix: 'run `yarn config set nodeLinker node-modules && yarn install`',
    });
};
