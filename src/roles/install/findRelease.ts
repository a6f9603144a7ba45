import { resolve } from 'node:path';
import type { Snapshot } from '../../domain/Snapshot';
import type { Dependency, Manifest } from '../readManifest';
import type { Lockfile } from './lockfiles';

/** The exact contents that a snapshot asks for as one dependency. */
export interface Release {
  /** The name in the registry, which an alias makes differ from the dependency's. */
  name: string;
  version: string | null;
  /** A URL, a git commit or a path. It is empty for the configured registry. */
  from: string;
  integrity: string | null;
  /** It tells one patch from another, where the manager applies one at the install. */
  patch: string | null;
  /** The absolute folder of the lockfile, at which a path starts. */
  folder: string;
}

// Package managers read the public registry's addresses in a lockfile as "the configured registry".
const DEFAULT_REGISTRY = /^https?:\/\/registry\.(npmjs\.org|yarnpkg\.com)\//;

/** Reads which release a snapshot asks for. With no entry in a lockfile, package.json must say it exactly. */
export const findRelease = (input: {
  snapshot: Snapshot;
  manifest: Manifest;
  lockfiles: Lockfile[];
  dependency: Dependency;
}): Release => {
  const { name, range } = input.dependency;
  const askedFrom = resolve(input.snapshot.root, input.manifest.folder);
  const query = { name, range, askedFrom, installedAt: '' };
  const [found] = input.lockfiles.flatMap(({ folder, lookUp }) => {
    const locked = lookUp(query);
    return locked ? { ...locked, folder } : [];
  });
  const [, alias, asked = range] = /^npm:(@?[^@]+)@(.*)/.exec(range) ?? [];
  const isExact = /^\d+\.\d+\.\d+[\w.+-]*$/.test(asked);
  const { from = '', integrity = null } = found?.origin?.() ?? { from: /[:/]/.test(asked) ? asked : '' };
  return {
    name: alias ?? name,
    version: found?.versions.at(-1) ?? (isExact ? asked : null),
    from: DEFAULT_REGISTRY.test(from) ? '' : from,
    integrity,
    patch: /patch_hash=\w+|^patch:.*/.exec(found?.source?.mark ?? '')?.[0] ?? null,
    folder: found?.folder ?? askedFrom,
  };
};

/** A registry may move, and the same integrity then shows that the contents have not. */
export const isSameRelease = (a: Release, b: Release): boolean =>
  a.name === b.name &&
  a.version === b.version &&
  a.patch === b.patch &&
  (a.integrity && b.integrity ? a.integrity === b.integrity : a.from === b.from);
