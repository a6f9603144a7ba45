import { ancestorsInRepoOf } from '../domain/files/ancestorsOf';
import { posixRelative } from '../domain/files/posixRelative';
import type { Snapshot } from '../domain/Snapshot';
import { type Manifest, readManifest } from './readManifest';

const listsUs = (manifest: Manifest | null): boolean =>
  manifest?.dependencies.some(({ name }) => name === 'rhachet-hooks') ?? false;

/** whether an install gives the project this package, by its own package.json or its monorepo's */
export const dependsOnRuntime = async (input: {
  snapshot: Snapshot;
  manifest: Manifest | null;
}): Promise<boolean> => {
  const { snapshot } = input;
  if (listsUs(input.manifest)) return true;
  for (const folder of ancestorsInRepoOf(snapshot.root)?.slice(1) ?? [])
    if (listsUs(await readManifest({ snapshot, folder: posixRelative(snapshot.root, folder) }))) return true;
  return false;
};
