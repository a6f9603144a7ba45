import { existsSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';

/**
 * Tells whether a program is on the PATH. A `.bin` folder does not count: it is there only while npx or a
 * package script runs.
 */
export const isOnPath = (name: string): boolean =>
  (process.env.PATH?.split(delimiter) ?? []).some(
    (folder) => folder && basename(folder) !== '.bin' && existsSync(join(folder, name)),
  );
