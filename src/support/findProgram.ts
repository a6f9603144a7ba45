import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { findGitBash } from './gitBash';

export const canExecute = (file: string): boolean => {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
};

/** Git Bash adds these folders to the PATH of its hooks. They hold `grep`, `sed` and the like. */
const listGitBashFolders = (): string[] => {
  const bash = findGitBash();
  return bash ? ['..', '../../usr/bin', '../../mingw64/bin'].map((folder) => join(bash, folder)) : [];
};

/**
 * .what = Finds an installed program, as an agent or its hooks would.
 * .why = It skips `node_modules/.bin`, which is on the PATH only while npx or a package script runs.
 */
export const findProgram = (name: string): string | undefined => {
  const isWindows = process.platform === 'win32';
  const folders = (process.env.PATH ?? '')
    .split(delimiter)
    .concat(isWindows ? listGitBashFolders() : [])
    .filter((folder) => isAbsolute(folder) && !/node_modules[\\/]\.bin[\\/]?$/.test(folder));
  const endings = isWindows ? [...(process.env.PATHEXT ?? '.EXE;.CMD').split(';'), ''] : [''];
  return folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending))).find(canExecute);
};
