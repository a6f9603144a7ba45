import { tmpdir } from 'node:os';
import { posix } from 'node:path';
import { findRepoTop } from '../../../domain/files/ancestorsOf';
import { realPathOf } from '../files/realPathOf';
import { asNativePath, asShellPath, UNKNOWN_FOLDER } from '../shell/shellPaths';
import { type FileChange, type Trace, UNSET, WHOLE_TREE } from '../shell/Trace';
import type { Danger } from './Danger';
import { DISK_WRITE, isDisk } from './dangerOfDiskTool';
import {
  covers,
  emptiedBy,
  homeFoldersOf,
  isInProject,
  personalFoldersOf,
  SYSTEM_FILES,
  SYSTEM_FOLDERS,
} from './vitalPaths';

const removes = (what: string): Danger => ({
  does: `removes ${what}`,
  instead: 'Name the exact files or subfolders that should go',
});

const SYSTEM_FILE: Danger = {
  does: 'changes or removes a file that the system needs to start or to log in',
  instead: 'Use the tool that manages that file',
};
const UNSET_FOLDER: Danger = {
  does: 'empties a folder named by a variable that is not set here, and so would empty the root folder',
  instead: `Set the variable in the same command, or write it as \${NAME:?}`,
};

const realShellPathOf = (path: string, followLast: boolean): string =>
  asShellPath(realPathOf(asNativePath(path), { followLast }));

const isInside = (path: string, folder: string): boolean => path.startsWith(`${folder}/`);

const dangerToRepository = (path: string, { root }: Trace): Danger | undefined => {
  const top = asShellPath(findRepoTop(asNativePath(root)) ?? root);
  if (covers(emptiedBy(path), [root])) return removes('the whole project, with its uncommitted work');

  const parts = ['objects', 'objects/pack', 'refs', 'refs/heads'];
  const isOwn = [root, top].some((folder) =>
    covers(
      emptiedBy(path),
      parts.map((part) => `${folder}/.git/${part}`),
    ),
  );
  // a clone inside the project or in a temporary folder is often stripped of its history on purpose
  const isScratch = [root, '/tmp', asShellPath(tmpdir())].some((folder) =>
    isInside(posix.dirname(path), folder),
  );
  return isOwn || (posix.basename(path) === '.git' && !isScratch)
    ? removes("a repository's .git, with all history that is not pushed")
    : undefined;
};

const dangerOfRemoval = (path: string, change: FileChange, trace: Trace): Danger | undefined => {
  const isRecursive = change.isRecursive || path.endsWith(WHOLE_TREE);
  const folder = emptiedBy(path);
  if (!isRecursive && folder === path) return undefined;
  const coversAny = (vitals: string[]): boolean => !isInProject(folder, trace) && covers(folder, vitals);

  if (coversAny(SYSTEM_FOLDERS) || path === '/tmp') return removes('the root or a system folder');
  if (coversAny(homeFoldersOf(trace.home))) return removes('a home folder');
  if (change.how === 'move' || !isRecursive) return undefined;
  if (coversAny(personalFoldersOf(trace.home)))
    return removes("a folder of the user's own documents, keys or settings");
  return dangerToRepository(path, trace);
};

/** .what = the harm in writing, moving or deleting one path */
export const dangerOfChange = (change: FileChange, trace: Trace): Danger | undefined => {
  const isWrite = change.how === 'write';
  if (change.how === 'delete' && change.path === `${UNKNOWN_FOLDER}/${UNSET}/*`) return UNSET_FOLDER;
  const followLast = isWrite || /\/\.?$/.test(change.path);
  for (const path of new Set([posix.resolve(change.path), realShellPathOf(change.path, followLast)])) {
    if (isDisk(path)) return DISK_WRITE;
    if (SYSTEM_FILES.includes(path)) return SYSTEM_FILE;
    const danger = isWrite ? undefined : dangerOfRemoval(path, change, trace);
    if (danger) return danger;
  }
  return undefined;
};
