import { isAbsolute, posix } from 'node:path';
import { DoubtError } from '../domain/errors';
import { posixRelative } from '../domain/files/posixRelative';
import { type GitEntry, type GitTree, SUBMODULE_MODE, SYMLINK_MODE } from './GitTree';
import type { ReadBlob } from './openBlobs';

// as many as Linux follows
const MOST_LINKS = 40;

/**
 * .what = where a project's file really is, from the top of the repository, and the entry there or its submodule's
 * .why = git stores a symlink as its target's name, and a committed link must not lead us out of the repository
 */
export const followLinks = async (
  { file }: { file: string },
  context: { top: string; project: string; tree: GitTree; readBlob: ReadBlob },
): Promise<{ path: string; entry: GitEntry | undefined }> => {
  const { top, project, tree, readBlob } = context;
  const refuse = (message: string): DoubtError =>
    new DoubtError(message, {
      file,
      mend: 'put the file itself into the repository, in place of any symlink',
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
