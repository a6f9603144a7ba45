import { execFile } from 'node:child_process';
import { accessSync, constants, readdirSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import { MAX_FILE_BYTES } from '../../domain/limits';
import type { Snapshot } from '../../domain/Snapshot';
import { findGitBash } from '../../support/gitBash';

export const isWindows = process.platform === 'win32';

const attempt = <T>(act: () => T): T | null => {
  try {
    return act();
  } catch {
    return null;
  }
};

/** a path from the project, or from `~/` */
export const locate = (root: string, path: string): string =>
  path.startsWith('~/') ? join(homedir(), path.slice(2)) : resolve(root, path);

/** null for what is no file, or too large to be a script or a config */
export const readIfFile = (file: string): string | null =>
  attempt(() => {
    const stats = statSync(file);
    return stats.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(file, 'utf8') : null;
  });

/** unlike a snapshot, it reaches the home folder and follows any link */
export const openMachineFiles = (root: string): Snapshot => ({
  root,
  read: async (path) => readIfFile(locate(root, path)),
  list: async (path) => attempt(() => readdirSync(locate(root, path))),
});

export const canExecute = (file: string): boolean =>
  attempt(() => {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  }) ?? false;

/** Git Bash puts these on its hooks' PATH, and they hold `grep`, `sed` and the like */
const gitBashFolders = (): string[] => {
  const bash = isWindows && findGitBash();
  return bash ? ['..', '../../usr/bin', '../../mingw64/bin'].map((folder) => join(bash, folder)) : [];
};

/** `npx` and package scripts put a project's own programs on our PATH, which an agent's hooks do not get */
export const findProgram = (name: string): string | undefined => {
  const folders = (process.env.PATH ?? '')
    .split(delimiter)
    .concat(gitBashFolders())
    .filter((folder) => isAbsolute(folder) && !/node_modules[\\/]\.bin[\\/]?$/.test(folder));
  const endings = isWindows ? [...(process.env.PATHEXT ?? '.EXE;.CMD').split(';'), ''] : [''];
  return folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending))).find(canExecute);
};

/** what a program prints; nothing where it does not end in time */
export const askProgram = (file: string, args: string[], cwd = homedir()): Promise<string> =>
  new Promise((done) => {
    // only cmd.exe can start the shims that npm installs on Windows
    const options = { timeout: 15_000, cwd, shell: isWindows, windowsHide: true };
    execFile(isWindows ? `"${file}"` : file, args, options, (_error, stdout) => done(stdout)).stdin?.end();
  });

export const askVersion = async (file: string): Promise<string | null> =>
  /\d+\.\d+\.\d+/.exec(await askProgram(file, ['--version']))?.[0] ?? null;
