import { DoubtError } from '../domain/errors';
import { openFolder } from '../domain/files/openFolder';
import { posixRelative } from '../domain/files/posixRelative';
import { boundaryOf } from '../domain/files/resolveInside';
import type { Snapshot } from '../domain/Snapshot';
import { decodeText } from '../domain/text/decodeText';
import { followLinks } from './followLinks';
import { type GitEntry, SUBMODULE_MODE } from './GitTree';
import { openBlobs } from './openBlobs';
import { openCommitTree } from './openCommitTree';
import { openIndexTree } from './openIndexTree';
import { refuseChangedSubmodule } from './refuseChangedSubmodule';

export interface GitPlace {
  /** from the top of the repository, with symlinks followed */
  path: string;
  /** absent where there is no such file yet */
  entry: GitEntry | undefined;
}

export interface GitSnapshot extends Snapshot {
  /** absolute path of the worktree's top, where git is to be run */
  top: string;
  /** where a new text for a project's file belongs */
  locate(path: string): Promise<GitPlace>;
  /** the paths that were read and listed so far, found or not: what a plan was made from */
  asked(): { files: string[]; folders: string[] };
}

/** the project's files as git's index or a commit has them; `root` is a real path, as findProjectRoot gives */
export const openGitSnapshot = (input: {
  root: string;
  source: 'index' | { indexFile: string } | { revision: string };
}): GitSnapshot => {
  const { root, source } = input;
  const top = boundaryOf(root);
  const project = top === root ? '' : posixRelative(top, root);
  const where = { top, project, ...(source === 'index' ? {} : source) };
  const tree = 'revision' in where ? openCommitTree(where) : openIndexTree(where);
  const readBlob = openBlobs({ top });
  const follow = (file: string): Promise<GitPlace> => followLinks({ file }, { top, project, tree, readBlob });
  const [files, folders] = [new Set<string>(), new Set<string>()];

  return {
    root,
    top,
    asked: () => ({ files: [...files], folders: [...folders] }),
    read: async (file) => {
      files.add(file);
      const { path, entry } = await follow(file);
      if (!entry) return null;
      if (entry.mode !== SUBMODULE_MODE)
        return decodeText({ bytes: await readBlob({ oid: entry.oid, file }), file });
      // git holds only a submodule's commit id, so its files come from where they are checked out
      if (source === 'index') await refuseChangedSubmodule({ top, path });
      return openFolder({ root }).read(file);
    },
    list: async (folder) => {
      folders.add(folder);
      const { path, entry } = await follow(folder);
      if (entry) return entry.mode === SUBMODULE_MODE ? openFolder({ root }).list(folder) : null;
      const names = new Set((await tree.below(path)).map((below) => below.split('/')[0] as string));
      return names.size > 0 ? [...names] : null;
    },
    locate: async (file) => {
      const place = await follow(file);
      if (place.entry?.mode !== SUBMODULE_MODE) return place;
      throw new DoubtError(`it belongs to the submodule ${place.path}, so no commit here can change it`, {
        file,
        mend: 'run `rhachet-hooks sync`, and commit the file in the submodule',
      });
    },
  };
};
