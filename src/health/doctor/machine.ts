import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { MAX_FILE_BYTES } from '../../domain/limits';
import type { Snapshot } from '../../domain/Snapshot';

export const isWindows = process.platform === 'win32';

const attempt = <T>(act: () => T): T | null => {
  try {
    return act();
  } catch {
    return null;
  }
};

/** Resolves a path that starts at the project, or at `~/`. */
export const locate = (root: string, path: string): string =>
  path.startsWith('~/') ? join(homedir(), path.slice(2)) : resolve(root, path);

/** Gives null for anything that is no file, or is too large to be a script or a config. */
export const readIfFile = (file: string): string | null =>
  attempt(() => {
    const stats = statSync(file);
    return stats.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(file, 'utf8') : null;
  });

/** Unlike a project's snapshot, this one reaches the home folder and follows any link. */
export const openMachineFiles = (root: string): Snapshot => ({
  root,
  read: async (path) => readIfFile(locate(root, path)),
  list: async (path) => attempt(() => readdirSync(locate(root, path))),
});

/** Gives what a program has printed when it ends, or after 15 seconds. */
export const askProgram = (file: string, args: string[], cwd = homedir()): Promise<string> =>
  new Promise((done) => {
    // Only cmd.exe can start the shims that npm installs on Windows.
    const options = { timeout: 15_000, cwd, shell: isWindows, windowsHide: true };
    execFile(isWindows ? `"${file}"` : file, args, options, (_error, stdout) => done(stdout)).stdin?.end();
  });

export const askVersion = async (file: string): Promise<string | null> =>
  /\d+\.\d+\.\d+/.exec(await askProgram(file, ['--version']))?.[0] ?? null;
