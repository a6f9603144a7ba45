import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import type { RoleSource } from '../../domain/DeclaredRole';
import { InputError } from '../../domain/errors';
import type { Snapshot } from '../../domain/Snapshot';
import { parseJsonDocument } from '../../support/JsonDocument';
import { findPackageFolder } from '../../support/paths';
import type { Dependency, Manifest } from '../readManifest';
import type { Locked, Lockfile } from './lockfiles';

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

/** most managers install a `file:` folder as a copy; gives a file of it that an edit or a pull has left behind */
export const findStaleCopy = (input: {
  copy: string;
  original: string;
  loadedFrom: string[];
}): string | undefined => {
  const { copy, original } = input;
  if (isFile(original)) return undefined;
  return input.loadedFrom
    .filter((file) => file.startsWith(copy + sep) && isFile(file))
    .map((file) => relative(copy, file))
    .find(
      (file) =>
        file !== 'package.json' &&
        isFile(join(original, file)) &&
        !readFileSync(join(original, file)).equals(readFileSync(join(copy, file))),
    );
};

export type InstalledPackage = Extract<RoleSource, { kind: 'package' }> & {
  /** its place in node_modules, links not resolved */
  installedAt: string;
  /** for a `file:` dependency that is no link: the folder or tarball that it was copied from */
  copiedFrom?: string;
};

export const installCommandOf = (lockfiles: Lockfile[]): string =>
  `${lockfiles[0]?.manager ?? 'npm'} install`;

const isInRange = async (input: { version: string; range: string }): Promise<boolean> => {
  const { version } = input;
  const range = input.range.replace(/^npm:.+@/, '');
  // most ranges name the very version, or none, and then semver need not load
  if (range.replace(/^(\^|~|>?=)/, '') === version || range.includes(':')) return true;
  return (await import('./satisfiesRange')).satisfiesRange({ version, range });
};

/** how an install departs from a lockfile; null where it does not, or nothing tells */
const describeGap = (installed: InstalledPackage, lockfile: Lockfile, locked: Locked): string | null => {
  const { versions, isLink, source } = locked;
  if (isLink) return `is installed as a copy, but ${lockfile.path} asks for a link`;
  if (versions.length > 0 && !versions.includes(installed.version))
    return `is installed at ${installed.version}, but ${lockfile.path} asks for ${versions[0]}`;
  const record = source && resolve(lockfile.folder, source.record);
  const isOther = record
    ? existsSync(record) && !readFileSync(record, 'utf8').includes(source.mark)
    : // pnpm names a patched package's folder so
      installed.folder.includes(`${installed.name.replace('/', '+')}@${installed.version}_patch_hash=`);
  return isOther ? `is installed from another commit, tarball or patch than ${lockfile.path} asks for` : null;
};

/**
 * .what = a dependency as it is installed; null for a peer that is not
 * .why = after a pull without an install, the old package would put old hooks back
 */
export const verifyInstall = async (input: {
  snapshot: Snapshot;
  manifest: Manifest;
  dependency: Dependency;
  lockfiles: Lockfile[];
}): Promise<InstalledPackage | null> => {
  const { snapshot, manifest, lockfiles } = input;
  const { name, range, section } = input.dependency;
  const { document } = manifest;
  const inputError = (problem: string, fix = `run \`${installCommandOf(lockfiles)}\``): InputError =>
    new InputError(`${name} ${problem}`, {
      file: document.file,
      line: document.lineOf([section, name]),
      fix,
    });

  const askedFrom = resolve(snapshot.root, manifest.folder);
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
  if (
    !(await isInRange({ version, range })) &&
    !(await (await import('./workspaces')).isOverridden({ snapshot, lockPath: lockfiles[0]?.path, name }))
  )
    throw inputError(`is installed at ${version}, but ${document.file} asks for ${range}`);

  const folder = realpathSync.native(installedAt);
  const isLinked = !folder.includes(`${sep}node_modules${sep}`);
  const installed: InstalledPackage = { kind: 'package', name, version, folder, isLinked, installedAt };
  if (isLinked) return installed;

  const gaps = lockfiles.flatMap((lockfile) => {
    const locked = lockfile.lookUp({ name, range, askedFrom, installedAt });
    return locked ? [describeGap(installed, lockfile, locked)] : [];
  });
  // `npm install` may take another commit of the same version for the right one
  const fix = lockfiles[0]?.manager === 'npm' ? 'run `npm ci`' : undefined;
  // of two lockfiles one is a leftover, and the install tells which
  if (gaps[0] && !gaps.includes(null)) throw inputError(gaps[0], fix);
  return range.startsWith('file:')
    ? { ...installed, copiedFrom: resolve(askedFrom, range.slice(5)) }
    : installed;
};
