import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { findHooksFolder } from '../git/runGit';

const findFrameworkPatch = (): string | undefined => {
  const { PRE_COMMIT, PRE_COMMIT_HOME, XDG_CACHE_HOME } = process.env;
  if (!PRE_COMMIT) return undefined;
  const home = PRE_COMMIT_HOME || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'pre-commit');
  // A patch is named for its time and for the framework's process, which starts us directly.
  const name = readdirSync(home)
    .filter((name) => name.startsWith('patch') && name.endsWith(`-${process.ppid}`))
    .sort()
    .at(-1);
  return name && join(home, name);
};

/**
 * .what = Finds the first of some paths whose unstaged edits a hook manager has put aside for this run.
 * .why = The manager puts them back as a plain patch. Over a fixed file that patch may fail, and the edits are then gone from the folder.
 */
export const findHiddenEdits = async (input: {
  top: string;
  paths: string[];
}): Promise<{ path: string; manager: string } | undefined> => {
  const patches = {
    'the pre-commit framework': findFrameworkPatch(),
    lefthook: join((await findHooksFolder(input)).gitFolder, 'info/lefthook-unstaged.patch'),
  };
  for (const [manager, file] of Object.entries(patches)) {
    const patch = file && existsSync(file) ? readFileSync(file, 'utf8') : '';
    const path = input.paths.find((path) => patch.includes(`diff --git a/${path} b/${path}\n`));
    if (path) return { path, manager };
  }
  return undefined;
};
