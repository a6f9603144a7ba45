import { posix } from 'node:path';
import { parse } from 'yaml';
import { InputError } from '../domain/errors';
import type { Snapshot } from '../domain/Snapshot';
import { findLockfiles } from '../roles/install/lockfiles';
import { type Manifest, readManifest } from '../roles/readManifest';

export const REPOSITORY = 'ehmpathy/rhachet-hooks-action';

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

/** Yarn 2 and later */
export const isYarnBerry = ({ name, version, lockText }: PackageManager): boolean =>
  name === 'yarn' && (version ? !version.startsWith('1.') : (lockText?.includes('__metadata:') ?? false));

/** how to make this package a dependency or, with no package.json, put it on the PATH; it comes from git, which npm 12 and Yarn 4 refuse unless they are told */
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
  // a Yarn that does not know the setting needs none, so the second command must run either way
  return `yarn config set "approvedGitRepositories[${approved.length}]" https://github.com/${REPOSITORY}.git, and then ${add}`;
};

/** agents and git start plain `node`, which finds no package there, so a set-up would bind hooks that never run */
export const refusePlugAndPlay = async ({ snapshot }: { snapshot: Snapshot }): Promise<void> => {
  const { folder } = await findPackageManager({ snapshot });
  if ((await snapshot.list(folder))?.includes('.pnp.cjs'))
    throw new InputError("Yarn's Plug'n'Play install has no node_modules, which hooks need", {
      file: posix.join(folder, '.pnp.cjs'),
      fix: 'run `yarn config set nodeLinker node-modules && yarn install`',
    });
};
