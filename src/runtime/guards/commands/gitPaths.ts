import { posix } from 'node:path';
import { statOf } from '../files/realPathOf';
import { readArgs } from '../shell/readArgs';
import { readGit } from '../shell/readGit';
import { asNativePath, resolveIn } from '../shell/shellPaths';
import { type Run, UNKNOWN } from '../shell/Trace';

const GENERATED =
  /(?:^|\/)(?:dist|build|out|target|coverage|generated|node_modules|tmp|\.next|__(?:snapshots|pycache)__)(?:\/|$)/;
// a wildcard, a pathspec's magic, a list that only running the command would tell, or a folder by its spelling
const MANY = /[*?\ufffc\ufffd]|^:|(?:^|\/)\.{0,2}$/;

export const isFolder = (path: string, folder: string): boolean =>
  statOf(asNativePath(resolveIn(folder, path)))?.isDirectory() === true;

/** whether a path takes in work that the agent has not named: one file is no more than the edit tool can change */
export const isSweeping = (path: string, folder: string): boolean =>
  !(GENERATED.test(posix.normalize(path)) && !/^[:/]/.test(path)) &&
  (MANY.test(path) || isFolder(path, folder));

const cloneMadeBy = ({ name, args, cwd }: Run): string | undefined => {
  const git = name === 'git' ? readGit(args) : undefined;
  if (git?.verb !== 'clone') return undefined;
  const [url = '', folder = posix.basename(url, '.git')] = readArgs(
    git.rest,
    'b o c j branch origin config jobs depth filter reference',
  ).operands;
  return resolveIn(resolveIn(cwd, git.folder), folder);
};

/** a clone that the same command has just made holds nobody's work */
export const isFreshClone = (folder: string, earlier: Run[]): boolean =>
  (folder.startsWith('/tmp/') || !folder.includes(UNKNOWN)) &&
  !statOf(asNativePath(`${folder}/.git`)) &&
  earlier.some((run) => cloneMadeBy(run) === folder);
