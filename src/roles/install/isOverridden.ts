import { posix } from 'node:path';
import { isRecord } from '../../domain/isRecord';
import type { Snapshot } from '../../domain/Snapshot';
import { readManifest } from '../readManifest';
import { readPnpmWorkspace } from './readPnpmWorkspace';

/** whether the package.json that an install starts from, or pnpm's settings beside it, replace a dependency's range */
export const isOverridden = async (input: {
  snapshot: Snapshot;
  /** the lockfile's, if there is one */
  lockPath: string | undefined;
  name: string;
}): Promise<boolean> => {
  const { snapshot, name } = input;
  const folder = posix.dirname(input.lockPath ?? '.');
  const manifest = (await readManifest({ snapshot, folder }))?.document.value ?? {};
  const settings = [manifest, manifest.pnpm, await readPnpmWorkspace({ snapshot, folder })].filter(isRecord);
  // a key may also name a parent or a range, as in `app>name`, `**/name` and `name@1`
  const selects = (key: string): boolean => key.split('>').some((part) => `/${part}@`.includes(`/${name}@`));
  return settings
    .flatMap(({ overrides, resolutions }) => [overrides, resolutions])
    .some((table) => isRecord(table) && Object.keys(table).some(selects));
};
