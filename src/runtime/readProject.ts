import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import type { HooksByAuthor } from '../domain/DeclaredRole';
import { codeOf, messageOf } from '../domain/errors';
import { describeFormatGap, findLockProblem, LOCK_FILE, LOCK_FORMAT_VERSION } from '../domain/Lock';
import { SETTINGS_FILE, SETTINGS_KEY, type Settings } from '../domain/Settings';
import { findProjectRoot, findRepoTop } from '../support/paths';

const readJson = (file: string): Record<string, unknown> =>
  JSON.parse(readFileSync(file, 'utf8').replace(/^\uFEFF/, ''));

/** never past the repository's root: the hooks of the checkout around a worktree are not its own */
const findLockFolder = (folder: string): string | null => {
  if (existsSync(join(folder, LOCK_FILE))) return folder;
  return dirname(folder) === folder || existsSync(join(folder, '.git'))
    ? null
    : findLockFolder(dirname(folder));
};

/** a hook may follow the agent's `cd` into a submodule or a nested clone, where the project's hooks still hold */
const findStartFolder = (cwd: string): string | null => {
  const start = process.env.CLAUDE_PROJECT_DIR;
  const top = findRepoTop(cwd);
  if (!start || !top?.startsWith(join(start, sep))) return null;
  const git = join(top, '.git');
  const isWorktree = statSync(git).isFile() && /worktrees[\\/][^\\/]+$/.test(readFileSync(git, 'utf8'));
  return isWorktree ? null : findLockFolder(start);
};

export const findRuntimeRoot = (cwd: string): string =>
  findLockFolder(cwd) ?? findStartFolder(cwd) ?? findProjectRoot({ cwd });

/** throws what is wrong with the lock file, in words for the user */
export const readLockedHooks = (root: string): HooksByAuthor => {
  let problem: string;
  try {
    const lock = readJson(join(root, LOCK_FILE));
    const fault = findLockProblem(lock);
    if (!fault) return lock.hooks as HooksByAuthor;
    const isOtherFormat =
      typeof lock.formatVersion === 'number' && lock.formatVersion !== LOCK_FORMAT_VERSION;
    problem = isOtherFormat
      ? describeFormatGap(lock.formatVersion)
      : `is damaged (${fault.path.join('.')} ${fault.problem}): restore it from git`;
  } catch (error) {
    problem =
      codeOf(error) === 'ENOENT'
        ? 'is missing: run `rhachet-hooks sync`'
        : `cannot be read (${messageOf(error)}): restore it from git`;
  }
  throw new Error(`${LOCK_FILE} ${problem}`);
};

/** lenient, as an agent may be half-way through an edit of package.json; `check` is what reports bad settings */
export const readSettings = (findRoot: () => string): Settings => {
  try {
    const own = join(findRoot(), SETTINGS_FILE);
    if (existsSync(own)) return readJson(own);
    return (readJson(join(findRoot(), 'package.json'))[SETTINGS_KEY] as Settings | undefined) ?? {};
  } catch {
    return {};
  }
};
