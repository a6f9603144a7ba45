import { posix } from 'node:path';
import type { FileChange } from '../domain/Snapshot';
import { EXECUTABLE_MODE, FILE_MODE } from './GitTree';
import type { GitPlace, GitSnapshot } from './openGitSnapshot';

/** as with `sync`, where the file is a symlink, the link goes and its target stays */
export const locateRemoval = async (file: string, snapshot: GitSnapshot): Promise<GitPlace> => {
  const folder = await snapshot.locate(posix.dirname(file));
  return { path: posix.join(folder.path, posix.basename(file)), entry: undefined };
};

/** a file that git has keeps its mode */
export const modeOf = ({ entry }: GitPlace, { executable }: Pick<FileChange, 'executable'>): string =>
  entry?.mode ?? (executable ? EXECUTABLE_MODE : FILE_MODE);
