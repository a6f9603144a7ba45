import { isAbsolute, posix } from 'node:path';
import { InputError, isInputError } from '../domain/errors';
import type { FileChange, Snapshot } from '../domain/Snapshot';
import { boundaryOf, decodeText, openFolder } from '../support/folder';
import { ownCommand } from '../support/launcher';
import { posixRelative } from '../support/paths';
import { listFiles } from './listFiles';
import { openBlobs, type ReadBlob } from './openBlobs';
import { isGitFailure, readGitRecords } from './spawnGit';
import {
  EXECUTABLE_MODE,
  FILE_MODE,
  type GitEntry,
  type GitTree,
  openCommitTree,
  openIndexTree,
  SUBMODULE_MODE,
  SYMLINK_MODE,
} from './trees';

// Linux follows this many links.
const MOST_LINKS = 40;

/**
 * .what = Finds where a project's file really is, and the entry there or that of its submodule.
 * .why = Git stores a symlink as its target's name, and a committed link must not lead us out of the repository.
 */
const followLinks = async (
  { file }: { file: string },
  context: { top: string; project: string; tree: GitTree; readBlob: ReadBlob },
): Promise<{ path: string; entry: GitEntry | undefined }> => {
  const { top, project, tree, readBlob } = context;
  const refuse = (message: string): InputError =>
    new InputError(message, {
      file,
      fix: 'put the file itself into the repository, in place of any symlink',
    });

  const walked: string[] = [];
  const ahead = posix.join(project, file).split('/');
  let links = 0;
  for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
    if (name === '' || name === '.') continue;
    if (name === '..' ? walked.pop() === undefined : name.toLowerCase() === '.git')
      throw refuse("the path leads outside the repository's files");
    if (name === '..') continue;

    const path = [...walked, name].join('/');
    const entry = await tree.find(path);
    if (entry?.mode === SUBMODULE_MODE || (entry && entry.mode !== SYMLINK_MODE && ahead.length === 0))
      return { path, entry };
    if (entry?.mode !== SYMLINK_MODE) {
      walked.push(name);
      continue;
    }
    if (++links > MOST_LINKS) throw refuse('its symlinks form a loop');
    const target = (await readBlob({ oid: entry.oid, file })).toString();
    if (isAbsolute(target)) walked.length = 0;
    ahead.unshift(...(isAbsolute(target) ? posixRelative(top, target) : target).split('/'));
  }
  return { path: walked.join('/'), entry: undefined };
};

/** A submodule's files come from the folder, so they tell what the commit has only while the two agree. */
const refuseChangedSubmodule = async ({ top, path }: { top: string; path: string }): Promise<void> => {
  const [changed] = await readGitRecords({
    cwd: top,
    args: ['diff-files', '-z', '--name-only', '--ignore-submodules=untracked', '--', `:(literal)${path}`],
  });
  if (changed)
    throw new InputError(`the submodule ${path} differs from the commit that is staged for it`, {
      code: 'unstaged',
      fix: 'run `git submodule update`, or commit the changes in the submodule and stage it',
    });
};

export interface GitPlace {
  /** The path starts at the top of the repository, and has its symlinks followed. */
  path: string;
  /** The entry is absent where there is no such file yet. */
  entry: GitEntry | undefined;
}

export interface GitSnapshot extends Snapshot {
  /** Git is run in this folder, which is the absolute path of the worktree's top. */
  top: string;
  /** Finds where a new text for a project's file belongs. */
  locate(path: string): Promise<GitPlace>;
  /** Readers pass over a file that they cannot read, so a result counts only if git failed in no read so far. */
  unlessGitFailed<T>(work: Promise<T>): Promise<T>;
}

/** Opens the project's files as git's index or a commit has them. `root` must be a real path. */
export const openGitSnapshot = (input: {
  root: string;
  source: 'index' | { indexFile: string } | { revision: string; env?: Record<string, string> };
}): GitSnapshot => {
  const { root, source } = input;
  const top = boundaryOf(root);
  const project = top === root ? '' : posixRelative(top, root);
  const where = { top, project, ...(source === 'index' ? {} : source) };
  const readBlob = openBlobs(where);
  const tree = 'revision' in where ? openCommitTree({ ...where, readBlob }) : openIndexTree(where);
  let failure: unknown;
  const noteFailure = (error: unknown): never => {
    if (isGitFailure(error)) failure ??= error;
    throw error;
  };
  const follow = (file: string): Promise<GitPlace> =>
    followLinks({ file }, { top, project, tree, readBlob }).catch(noteFailure);
  const readBytes = async (file: string): Promise<Uint8Array | null> => {
    const { path, entry } = await follow(file);
    if (!entry) return null;
    if (entry.mode !== SUBMODULE_MODE) return readBlob({ oid: entry.oid, file }).catch(noteFailure);
    // Git holds only a submodule's commit id, so its files come from where they are checked out.
    if (source === 'index') await refuseChangedSubmodule({ top, path }).catch(noteFailure);
    return (await openFolder({ root }).readBytes?.(file)) ?? null;
  };

  return {
    root,
    top,
    isTracked: true,
    unlessGitFailed: (work) =>
      work.finally(() => {
        if (failure) throw failure;
      }),
    readBytes,
    read: (file) => readBytes(file).then((bytes) => bytes && decodeText({ bytes, file })),
    list: async (folder) => {
      const { path, entry } = await follow(folder);
      if (entry) return entry.mode === SUBMODULE_MODE ? openFolder({ root }).list(folder) : null;
      const names = await tree.list(path).catch(noteFailure);
      return names.length > 0 ? names : null;
    },
    listFiles: (endings) => listFiles({ top, project, source, endings }).catch(noteFailure),
    isLink: async (file) => {
      const folder = await follow(posix.dirname(file));
      return (await tree.find(posix.join(folder.path, posix.basename(file))))?.mode === SYMLINK_MODE;
    },
    locate: async (file) => {
      const place = await follow(file);
      if (place.entry?.mode !== SUBMODULE_MODE) return place;
      throw new InputError(`it belongs to the submodule ${place.path}, so no commit here can change it`, {
        file,
        fix: `run \`${ownCommand()} sync\`, and commit the file in the submodule`,
      });
    },
  };
};

/** Gives null where no commit of this repository can hold the file, as in a submodule. */
export const ifPlaceable = (located: Promise<GitPlace>): Promise<GitPlace | null> =>
  located.catch((error: unknown) => {
    if (!isInputError(error) || isGitFailure(error)) throw error;
    return null;
  });

/** Where the file is a symlink, the link goes and its target stays, as with `sync`. */
export const locateRemoval = async (file: string, snapshot: GitSnapshot): Promise<GitPlace> => {
  const folder = await snapshot.locate(posix.dirname(file));
  return { path: posix.join(folder.path, posix.basename(file)), entry: undefined };
};

/** A file that git has keeps its mode, unless the change sets that too. */
export const modeOf = (
  { entry }: GitPlace,
  { executable, isModeExact }: Pick<FileChange, 'executable' | 'isModeExact'>,
): string => (!isModeExact && entry?.mode) || (executable ? EXECUTABLE_MODE : FILE_MODE);
