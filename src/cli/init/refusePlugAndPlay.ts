import { posix } from 'node:path';
import { DoubtError } from '../../domain/errors';
import type { Snapshot } from '../../domain/Snapshot';
import { findPackageManager } from './findPackageManager';

/** agents and git start plain `node`, which finds no package there, so a set-up would bind hooks that never run */
export const refusePlugAndPlay = async ({ snapshot }: { snapshot: Snapshot }): Promise<void> => {
  const { folder } = await findPackageManager({ snapshot });
  if ((await snapshot.list(folder))?.includes('.pnp.cjs'))
    throw new DoubtError("Yarn's Plug'n'Play install has no node_modules, which hooks need", {
      file: posix.join(folder, '.pnp.cjs'),
      mend: 'run `yarn config set nodeLinker node-modules && yarn install`',
    });
};
