import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { findRepoTop } from '../../../domain/files/ancestorsOf';
import { makeIgnoredFolder, makePrivateFolder } from './privateFiles';
import { unlessAbsent } from './unlessAbsent';

/** our folder among the project's files, for where git's own is not to be had */
export const PROJECT_FOLDER = '.rhachet-hooks';

/** read from the files that gitrepository-layout describes, as starting git would double a hook's time */
const findCommonGitFolder = (root: string): string | null => {
  const top = findRepoTop(root);
  if (!top) return null;
  const dotGit = join(top, '.git');
  if (statSync(dotGit).isDirectory()) return dotGit;
  const pointer = /^gitdir: (.+)/.exec(readFileSync(dotGit, 'utf8'))?.[1];
  // a worktree that is mounted into a container points at nothing
  if (!pointer || !existsSync(resolve(top, pointer, 'HEAD'))) return null;
  const common = unlessAbsent(() => readFileSync(resolve(top, pointer, 'commondir'), 'utf8').trim());
  return resolve(top, pointer, common ?? '.');
};

/**
 * .what = where the trail lives: inside git's own folder, which all worktrees share
 * .why = nothing there can be committed or checked out, and it outlives `git clean` and a removed worktree
 */
export const findAuditFolder = (root: string): string => {
  const git = findCommonGitFolder(root);
  return git ? join(git, 'rhachet-hooks', 'audit') : join(root, PROJECT_FOLDER, 'audit');
};

/** creates the audit folder, or the folder `name` in it */
export const makeAuditFolder = (root: string, name?: string): string => {
  const folder = findAuditFolder(root);
  if (folder === join(root, PROJECT_FOLDER, 'audit')) makeIgnoredFolder(join(root, PROJECT_FOLDER));
  makePrivateFolder(folder);
  return name ? makePrivateFolder(join(folder, name)) : folder;
};
