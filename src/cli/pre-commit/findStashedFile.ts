import { readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

/**
 * .what = the first of some paths whose unstaged edits the `pre-commit` framework has put aside for this run
 * .why = it puts them back as a plain patch, and where that fails on a changed index, it leaves them in its cache
 */
export const findStashedFile = (paths: string[]): string | undefined => {
  const { PRE_COMMIT, PRE_COMMIT_HOME, XDG_CACHE_HOME } = process.env;
  if (!PRE_COMMIT) return undefined;
  const home = PRE_COMMIT_HOME || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'pre-commit');
  // a patch is named for its time and for the framework's process, which starts us directly
  const name = readdirSync(home)
    .filter((name) => name.startsWith('patch') && name.endsWith(`-${process.ppid}`))
    .sort()
    .at(-1);
  const patch = name ? readFileSync(join(home, name), 'utf8') : '';
  return paths.find((path) => patch.includes(`diff --git a/${path} b/${path}\n`));
};
