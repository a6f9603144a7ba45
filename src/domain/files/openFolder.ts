import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { DoubtError, isDoubtError, messageOf } from '../errors';
import type { Snapshot } from '../Snapshot';
import { decodeText, refuseOversize } from '../text/decodeText';
import { boundaryOf, resolveInside } from './resolveInside';

/** the project's files as they are on the disk */
export const openFolder = ({ root }: { root: string }): Snapshot => {
  const boundary = boundaryOf(root);
  const open = async <T>(path: string, use: (target: string) => T | null): Promise<T | null> => {
    try {
      return existsSync(resolve(root, path)) ? use(resolveInside({ root, boundary, path })) : null;
    } catch (error) {
      if (isDoubtError(error)) throw error;
      throw new DoubtError(`it cannot be read: ${messageOf(error)}`, {
        file: path,
        mend: 'check its permissions',
      });
    }
  };
  return {
    root,
    read: (path) =>
      open(path, (target) => {
        const stats = statSync(target);
        if (!stats.isFile()) return null;
        refuseOversize({ size: stats.size, file: path });
        return decodeText({ bytes: readFileSync(target), file: path });
      }),
    list: (path) => open(path, (target) => (statSync(target).isDirectory() ? readdirSync(target) : null)),
  };
};
