import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { HooksByAuthor } from '../domain/DeclaredRole';
import { codeOf, messageOf } from '../domain/errors';
import {
  describeNewerFormat,
  isNewerFormat,
  LOCK_FILE,
  RUNTIME_FOLDER,
  type RuntimeSettings,
  sortLockedHooks,
} from '../domain/Lock';
import { isRecord } from '../domain/values';
import { ancestorsInRepoOf, ancestorsOf, findRepoTop } from '../support/paths';
import { findCommonGitFolder } from '../support/stateFolder';

export interface Place {
  /** The project whose config called the runtime. */
  home: string;
  /** That project in the worktree where the agent works; hooks run here. */
  root: string;
}

const findLockFolder = (start: string | undefined): string | undefined =>
  start
    ? (ancestorsInRepoOf(start) ?? ancestorsOf(start)).find((folder) => existsSync(join(folder, LOCK_FILE)))
    : undefined;

/** Gives the real path, since git may spell it otherwise than the agent does, as with `c:` and `C:` on Windows. */
const repositoryOf = (folder: string): string | null => {
  const git = findCommonGitFolder(folder);
  return git && realpathSync.native(git);
};

/** An agent may enter a worktree in mid-session. A submodule or a nested clone does not count as one. */
const findInWorktree = (home: string, cwd: string): string | undefined => {
  const top = findRepoTop(home);
  if (!top) return undefined;
  const worktree = ancestorsOf(cwd).find(
    (folder) =>
      folder === top ||
      (statSync(join(folder, '.git'), { throwIfNoEntry: false }) &&
        repositoryOf(folder) === repositoryOf(top)),
  );
  return worktree && join(worktree, relative(top, home));
};

export const findPlace = (cwd: string): Place => {
  const home =
    basename(__dirname) === RUNTIME_FOLDER
      ? dirname(__dirname)
      : (findLockFolder(cwd) ?? findLockFolder(process.env.CLAUDE_PROJECT_DIR) ?? cwd);
  return { home, root: (cwd !== home && findInWorktree(home, cwd)) || home };
};

const CONFLICT = /^<{7}.*\r?\n([\s\S]*?)^(?:\|{7}|={7})[\s\S]*?^>{7}.*\r?\n?/gm;

/** During a merge conflict, this reads our side. */
const readJson = (file: string): Record<string, unknown> => {
  const text = readFileSync(file, 'utf8').replace(/^\uFEFF/, '');
  return JSON.parse(text.includes('<<<<<<<') ? text.replace(CONFLICT, '$1') : text);
};

/** Format 1 left the settings in package.json. */
const readFormat1Settings = (folder: string): unknown => {
  try {
    return readJson(join(folder, 'package.json'))['rhachet-hooks'];
  } catch {
    return undefined;
  }
};

export interface Locked {
  hooks: HooksByAuthor;
  settings: RuntimeSettings;
  /** A message for each hook that cannot be read. Such a hook stops no other, and follows `failMode`. */
  failures: string[];
}

/** Throws what is wrong with the lock file as a whole, in words for the user. */
export const readLock = ({ home, root }: Place): Locked => {
  // A worktree may be on a branch from before the set-up, while the agent keeps the hooks that it started with.
  const folder = root === home || existsSync(join(root, LOCK_FILE)) ? root : home;
  let lock: Record<string, unknown>;
  try {
    lock = readJson(join(folder, LOCK_FILE));
    if (!isRecord(lock.hooks) && !isNewerFormat(lock)) throw new Error('it lists no hooks');
  } catch (error) {
    throw new Error(
      codeOf(error) === 'ENOENT'
        ? `${LOCK_FILE} is missing: run \`rhachet-hooks sync\``
        : `${LOCK_FILE} cannot be read (${messageOf(error)}): restore it from git`,
    );
  }
  if (isNewerFormat(lock)) throw new Error(`${LOCK_FILE} ${describeNewerFormat(lock.formatVersion)}`);
  const { hooks, problems } = sortLockedHooks(lock);
  const settings = lock.formatVersion === 1 ? readFormat1Settings(folder) : lock.settings;
  return {
    hooks,
    settings: isRecord(settings) ? settings : {},
    failures: problems.map(
      ({ path, problem }) =>
        `${LOCK_FILE}: ${path.join('.')} ${problem}, so it is skipped: run \`rhachet-hooks sync\``,
    ),
  };
};
