import { posix } from 'node:path';
import { parse } from 'yaml';
import { InputError } from '../domain/errors';
import type { Snapshot } from '../domain/Snapshot';
import { findLockfiles } from '../roles/install/lockfiles';
import { type Manifest, readManifest } from '../roles/readManifest';

export const REPOSITORY = 'ehmpathy/rhachet-hooks-action';

export interface PackageManager {
  name: string;
  /** An install runs in this folder, which is the project's own or its monorepo's. */
  folder: string;
  /** The `packageManager` field pins this version. */
  version: string | undefined;
  lockText: string | null;
}

export const findPackageManager = async ({ snapshot }: { snapshot: Snapshot }): Promise<PackageManager> => {
  const lockfiles = await findLockfiles({ snapshot });
  const folder = posix.dirname(lockfiles[0]?.path ?? '.');
  const field = (await readManifest({ snapshot, folder }))?.document.value.packageManager;
  const [, pinned, version] = /^(npm|pnpm|yarn|bun)@([\w.-]+)/.exec(String(field)) ?? [];
  // Bun's older lockfile is binary, so `findLockfiles` does not know it.
  const hasBunLock = (await snapshot.list(folder))?.includes('bun.lockb');
  const name = pinned ?? lockfiles[0]?.manager ?? (hasBunLock ? 'bun' : 'npm');
  const lockfile = lockfiles.find(({ manager }) => manager === name);
  return { name, folder, version, lockText: lockfile ? await snapshot.read(lockfile.path) : null };
};

/** Berry is the name of Yarn 2 and later. */
export const isYarnBerry = ({ name, version, lockText }: PackageManager): boolean =>
  name === 'yarn' && (version ? !version.startsWith('1.') : (lockText?.includes('__metadata:') ?? false));

/**
 * Gives the command that installs this package. It comes from git, which npm 12 and Yarn 4 refuse unless they are told
 * to allow it.
 */
export const describeInstall = async (input: {
  snapshot: Snapshot;
  manifest: Manifest | null;
}): Promise<string> => {
  const { snapshot } = input;
  const manager = await findPackageManager({ snapshot });
  const source = `github:${REPOSITORY}`;
  if (!input.manifest) return `npm install --global --allow-git=root ${source}`;
  if (manager.name === 'npm')
    return `npm install -D --allow-git=root ${source} (and for npm 12, put allow-git=root into .npmrc)`;
  if (manager.name !== 'yarn') return `${manager.name} add -D ${source}`;
  const add = `yarn add -D rhachet-hooks@${source}`;
  if (!isYarnBerry(manager)) return add;

  const config = parse((await snapshot.read(posix.join(manager.folder, '.yarnrc.yml'))) ?? '');
  const approved: unknown[] = [config?.approvedGitRepositories ?? []].flat();
  if (approved.includes('**')) return add;
  // A Yarn that does not know the setting needs none, so the second command must run even if the first fails.
  return `yarn config set "approvedGitRepositories[${approved.length}]" https://github.com/${REPOSITORY}.git, and then ${add}`;
};

/** Agents and git start plain `node`, which finds no package in such an install, so the hooks would never run. */
export const refusePlugAndPlay = async ({ snapshot }: { snapshot: Snapshot }): Promise<void> => {
  const { folder } = await findPackageManager({ snapshot });
  if ((await snapshot.list(folder))?.includes('.pnp.cjs'))
    throw new InputError("Yarn's Plug'n'Play install has no node_modules, which hooks need", {
      file: posix.join(folder, '.pnp.cjs'),
      fix: 'run `yarn config set nodeLinker node-modules && yarn install`',
    });
};
