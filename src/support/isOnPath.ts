import { existsSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';

/** whether a program is installed on the PATH; a `.bin` folder is there only while npx or a package script runs */
export const isOnPath = (name: string): boolean =>
  (process.env.PATH?.split(delimiter) ?? []).some(
    (folder) => folder && basename(folder) !== '.bin' && existsSync(join(folder, name)),
  );
