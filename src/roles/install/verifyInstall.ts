import { readFileSync, realpathSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import type { RoleSource } from '../../domain/DeclaredRole';
import { DoubtError } from '../../domain/errors';
import { findPackageFolder } from '../../domain/files/findPackageFolder';
import { isRecord } from '../../domain/isRecord';
import { parseJsonDocument } from '../../domain/json/JsonDocument';
import type { Dependency, Manifest } from '../readManifest';
import type { Lockfile } from './findLockfiles';

export type InstalledPackage = Extract<RoleSource, { kind: 'package' }> & {
  /** its place in node_modules, links not resolved */
  installedAt: string;
};

export const installCommandOf = (lockfiles: Lockfile[]): string =>
  `${lockfiles[0]?.manager ?? 'npm'} install`;

const isOverridden = ({ document: { value } }: Manifest, name: string): boolean =>
  [value.overrides, value.resolutions, isRecord(value.pnpm) && value.pnpm.overrides].some(
    (overrides) => isRecord(overrides) && name in overrides,
  );

const isInRange = async ({
  version,
  range: specifier,
}: {
  version: string;
  range: string;
}): Promise<boolean> => {
  const range = specifier.replace(/^npm:.+@/, '');
  // most ranges name the very version, or none, and then semver need not load
  if (range.replace(/^(\^|~|>?=)/, '') === version || range.includes(':')) return true;
  return (await import('./satisfiesRange')).satisfiesRange({ version, range });
};

/**
 * .what = a dependency as it is installed; null for a peer that is not
 * .why = after a pull without an install, the old package would put old hooks back
 */
export const verifyInstall = async (input: {
  root: string;
  manifest: Manifest;
  dependency: Dependency;
  lockfiles: Lockfile[];
}): Promise<InstalledPackage | null> => {
  const { manifest, lockfiles } = input;
  const { name, range, section } = input.dependency;
  const { document } = manifest;
  const doubt = (message: string): DoubtError =>
    new DoubtError(message, {
      file: document.file,
      line: document.lineOf([section, name]),
      mend: `run \`${installCommandOf(lockfiles)}\``,
    });

  const askedFrom = resolve(input.root, manifest.folder);
  const installedAt = findPackageFolder({ name, from: askedFrom });
  if (!installedAt && section === 'peerDependencies') return null;
  if (!installedAt) throw doubt(`${name} is a dependency, but it is not installed`);

  const file = join(installedAt, 'package.json');
  const version = String(
    parseJsonDocument({ file, text: readFileSync(file, 'utf8') }).value.version ?? '0.0.0',
  );
  const folder = realpathSync.native(installedAt);
  const isLinked = !folder.includes(`${sep}node_modules${sep}`);
  if (!isOverridden(manifest, name) && !(await isInRange({ version, range })))
    throw doubt(`${name} is installed at ${version}, but ${document.file} asks for ${range}`);

  const locked = lockfiles.flatMap((lockfile) => {
    const asked = isLinked ? undefined : lockfile.versionOf({ name, range, askedFrom, installedAt });
    return asked ? [{ path: lockfile.path, asked }] : [];
  });
  // of two lockfiles one is a leftover, and the install tells which
  if (locked[0] && !locked.some(({ asked }) => asked === version))
    throw doubt(`${name} is installed at ${version}, but ${locked[0].path} asks for ${locked[0].asked}`);
  return { kind: 'package', name, version, folder, isLinked, installedAt };
};
