import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { findRepoTop } from './paths';

/**
 * Finds git's folder for this worktree, which holds its index, or gives null outside of any repository. It
 * reads the files that gitrepository-layout describes, because starting git would add a process to each hook
 * call.
 */
export const findGitFolder = (root: string): string | null => {
  const top = findRepoTop(root);
  if (!top) return null;
  const dotGit = join(top, '.git');
  if (statSync(dotGit).isDirectory()) return dotGit;
  const pointer = /^gitdir: (.+)/.exec(readFileSync(dotGit, 'utf8'))?.[1];
  // A worktree that is mounted into a container points at nothing.
  return pointer && existsSync(resolve(top, pointer, 'HEAD')) ? resolve(top, pointer) : null;
};

/** Finds the git folder that all worktrees of a repository share. */
export const findCommonGitFolder = (root: string): string | null => {
  const own = findGitFolder(root);
  if (!own) return null;
  const pointer = join(own, 'commondir');
  return existsSync(pointer) ? resolve(own, readFileSync(pointer, 'utf8').trim()) : own;
};

/** A sparse checkout leaves some of the commit's folders out. */
export const isSparseCheckout = (root: string): boolean => {
  const [own, common] = [findGitFolder(root), findCommonGitFolder(root)];
  const config =
    own &&
    common &&
    [join(common, 'config'), join(own, 'config.worktree')].filter((file) => existsSync(file));
  const settings = (config || []).flatMap(
    (file) => readFileSync(file, 'utf8').match(/^\s*sparseCheckout\s*=.*/gim) ?? [],
  );
  return /true/i.test(settings.at(-1) ?? '');
};

/**
 * Our own state lies in git's folder, where nothing commits it. Outside a repository it lies in the user's
 * cache.
 */
export const findStateFolder = (root: string): string => {
  const git = findCommonGitFolder(root);
  if (git) return join(git, 'rhachet-hooks');
  // The loader runs this file, and there a static import would load at every call.
  const cache = process.env.XDG_CACHE_HOME || join(process.getBuiltinModule('node:os').homedir(), '.cache');
  return join(cache, 'rhachet-hooks', encodeURIComponent(root).slice(-200));
};

/** Finds the folder in which programs keep this user's state. */
export const findStateHome = (): string => {
  const { XDG_STATE_HOME, LOCALAPPDATA, HOME } = process.env;
  return (
    (XDG_STATE_HOME && isAbsolute(XDG_STATE_HOME) && XDG_STATE_HOME) ||
    (process.platform === 'win32' && LOCALAPPDATA) ||
    join(HOME || process.getBuiltinModule('node:os').homedir(), '.local/state')
  );
};

/** This path names a repository, since it stays the same when `.git` is deleted or made anew. */
export const findMainCheckout = (root: string): string => {
  const git = findCommonGitFolder(root);
  const checkout = !git ? root : basename(git) === '.git' ? dirname(git) : git;
  return existsSync(checkout) ? realpathSync.native(checkout) : checkout;
};

/** File systems limit the length of a name, so a longer one is spread over nested folders. */
export const MAX_NAME_LENGTH = 200;

export const userFolderOf = ({ home, checkout }: { home: string; checkout: string }): string => {
  const name = encodeURIComponent(checkout);
  const parts = Array.from({ length: Math.ceil(name.length / MAX_NAME_LENGTH) }, (_, at) =>
    name.slice(at * MAX_NAME_LENGTH, (at + 1) * MAX_NAME_LENGTH),
  );
  return join(home, 'rhachet-hooks', ...parts);
};

/**
 * Finds the folder that holds what one person keeps about a repository and all its worktrees, such as saved
 * files. It lies outside of the checkout, so no image or archive of the project picks it up. Create it with
 * the mode 0o700.
 */
export const findUserFolder = (root: string): string =>
  userFolderOf({ home: findStateHome(), checkout: findMainCheckout(root) });
