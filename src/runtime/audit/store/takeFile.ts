import { lutimesSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { newId } from './newId';
import { unlessAbsent } from './unlessAbsent';

const ABANDONED_AFTER_MS = 12 * 3_600_000;

/** whether no process is likely to come back to the file */
export const isAbandoned = (file: string): boolean =>
  Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) > ABANDONED_AFTER_MS;

/** moves a file to a new name in its folder; of several processes that try at once, all but one get null */
export const takeFile = (file: string, extension: string): string | null =>
  unlessAbsent(() => {
    const taken = join(dirname(file), `${newId()}${extension}`);
    // fresh, so that no sweep takes it again while we work on it
    lutimesSync(file, new Date(), new Date());
    renameSync(file, taken);
    return taken;
  });
