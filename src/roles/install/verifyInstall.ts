import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import type { RoleSource } from '../../domain/DeclaredRole';
import { InputError } from '../../domain/errors';
import type { Snapshot } from '../../domain/Snapshot';
import { once } from '../../domain/values';
import { parseJsonDocument } from '../../support/JsonDocument';
import { findPackageFolder } from '../../support/paths';
import type { Dependency, Manifest } from '../readManifest';
import { findLockfiles, type Locked, type Lockfile } from './lockfiles';
import { satisfiesRange } from './satisfiesRange';
import { listOverridden } from './workspaces';

export type InstalledPackage = Extract<RoleSource, { kind: 'package' }> & {
  /** Its place in node_modules, before links are resolved. */
  installedAt: string;
  /** The folder or tarball that a `file:` dependency was copied from, unless a record vouches for the copy. */
  copiedFrom?: string;
};

export const installCommandOf = (lockfiles: Lockfile[]): string =>
  `${lockfiles[0]?.manager ?? 'npm'} install`;

const isInRange = async (input: { version: string; range: string }): Promise<boolean> => {
  const { version } = input;
  const range = input.range.replace(/^npm:.+@/, '');
  // Most ranges name the very version, or none, and then semver need not load.
  if (range.replace(/^(\^|~|>?=)/, '') === version || range.includes(':')) return true;
  return satisfiesRange({ version, range });
};

/** What all the dependencies of a project share. It is read once, however many workspaces there are. */
export interface Install {
  root: string;
  lockfiles: Lockfile[];
  /** Tells whether the manager's record of the install has a commit, tarball or patch. With no record, it gives null. */
  isRecorded(source: { mark: string; record: string }): boolean | null;
  isOverridden(name: string): Promise<boolean>;
}

export const openInstall = async ({ snapshot }: { snapshot: Snapshot }): Promise<Install> => {
  const lockfiles = await findLockfiles({ snapshot });
  const records = new Map<string, string | null>();
  const answers = new Map<string, boolean | null>();
  const overrides = once(async () => listOverridden({ snapshot, lockPath: lockfiles[0]?.path }));
  return {
    root: snapshot.root,
    lockfiles,
    isRecorded: ({ mark, record }) => {
      const key = `${record} ${mark}`;
      if (!records.has(record)) records.set(record, existsSync(record) ? readFileSync(record, 'utf8') : null);
      if (!answers.has(key)) answers.set(key, records.get(record)?.includes(mark) ?? null);
      return answers.get(key) ?? null;
    },
    isOverridden: async (name) => (await overrides()).has(name),
  };
};

/** Says how an install departs from a lockfile. It gives null where no difference is known. */
const describeGap = (
  installed: InstalledPackage,
  { path, versions, isLink, source, isRecorded }: Locked & { path: string; isRecorded?: boolean | null },
): string | null => {
  if (isLink) return `is installed as a copy, but ${path} asks for a link`;
  if (versions.length > 0 && !versions.includes(installed.version))
    return `is installed at ${installed.version}, but ${path} asks for ${versions[0]}`;
  const isOther = source
    ? isRecorded === false
    : // pnpm names a patched package's folder so
      installed.folder.includes(`${installed.name.replace('/', '+')}@${installed.version}_patch_hash=`);
  return isOther ? `is installed from another commit, tarball or patch than ${path} asks for` : null;
};

/**
 * .what = Gives a dependency as it is installed, or null for a peer that is not installed.
 * .why = After a pull without an install, the old package would put old hooks back.
 */
export const verifyInstall = async (input: {
  install: Install;
  manifest: Manifest;
  dependency: Dependency;
}): Promise<InstalledPackage | null> => {
  const { install, manifest } = input;
  const { lockfiles } = install;
  const { name, range, section } = input.dependency;
  const { document } = manifest;
  const inputError = (problem: string, fix = `run \`${installCommandOf(lockfiles)}\``): InputError =>
    new InputError(`${name} ${problem}`, {
      file: document.file,
      line: document.lineOf([section, name]),
      fix,
    });

  const askedFrom = resolve(install.root, manifest.folder);
  const installedAt = findPackageFolder({ name, from: askedFrom });
  if (!installedAt && section === 'peerDependencies') return null;
  if (!installedAt && lockfiles.some(({ folder }) => existsSync(join(folder, '.pnp.cjs'))))
    throw inputError(
      "is not in node_modules, and Yarn's Plug'n'Play is not supported",
      'run `yarn config set nodeLinker node-modules`, and then `yarn install`',
    );
  if (!installedAt) throw inputError('is a dependency, but it is not installed');

  const file = join(installedAt, 'package.json');
  const version = String(
    parseJsonDocument({ file, text: readFileSync(file, 'utf8') }).value.version ?? '0.0.0',
  );
  if (!(await isInRange({ version, range })) && !(await install.isOverridden(name)))
    throw inputError(`is installed at ${version}, but ${document.file} asks for ${range}`);

  const folder = realpathSync.native(installedAt);
  const isLinked = !folder.includes(`${sep}node_modules${sep}`);
  const installed: InstalledPackage = { kind: 'package', name, version, folder, isLinked, installedAt };
  if (isLinked) return installed;

  const locks = lockfiles.flatMap(({ path, folder, lookUp }) => {
    const locked = lookUp({ name, range, askedFrom, installedAt });
    const source = locked?.source && { ...locked.source, record: resolve(folder, locked.source.record) };
    return locked ? { ...locked, path, isRecorded: source && install.isRecorded(source) } : [];
  });
  const gaps = locks.map((locked) => describeGap(installed, locked));
  // `npm install` may take another commit of the same version for the right one.
  const fix = lockfiles[0]?.manager === 'npm' ? 'run `npm ci`' : undefined;
  // Where there are two lockfiles, one is a leftover, so the install need only match the other.
  if (gaps[0] && !gaps.includes(null)) throw inputError(gaps[0], fix);
  if (!range.startsWith('file:')) return installed;
  const copiedFrom = resolve(askedFrom, range.slice('file:'.length));
  const isVouchedFor = /\.(tgz|tar(\.gz)?)$/.test(range) && locks.some(({ isRecorded }) => isRecorded);
  return isVouchedFor ? installed : { ...installed, copiedFrom };
};
