import { listStagedBlobs, readBlob } from '../../git/unsaved';
import { readArgs, readGit } from '../../shell/readArgs';
import { findRepoTop } from '../../support/paths';
import { isSameAsBlob } from './blobs';
import { contentOf, fileAt, type RescuedFile } from './store';
import { TargetSet } from './TargetSet';
import type { Target } from './targets';

/** `git restore file` and `git checkout -- file` only read the index */
const overwritesIndex = ({ run }: Target): boolean => {
  const { verb, rest } = readGit(run?.args ?? []);
  const { has, operands, afterDashes } = readArgs(rest, 's source');
  if (verb === 'restore') return has('S staged');
  if (verb === 'checkout') return has('f force') || operands.length > (afterDashes.length || 1);
  return verb !== 'apply';
};

/**
 * .what = adds the text that only the index holds, where a git command would drop it
 * .why = a file can be staged and then changed again or deleted; where both texts are at stake, the staged one is `<file>.staged`
 */
export const withStaged = async (
  files: RescuedFile[],
  { top, targets }: { top: string; targets: Target[] },
): Promise<RescuedFile[]> => {
  const byGit = targets.filter(({ isTrackedOnly }) => isTrackedOnly);
  if (byGit.length === 0 || !findRepoTop(top)) return files;
  const dropped = new TargetSet(byGit.filter(overwritesIndex));
  if (files.length === 0 && dropped.paths.length === 0) return files;

  const byPath = new Map(files.map((file) => [file.path, file]));
  for (const { path, id, mode, committed } of await listStagedBlobs({ top })) {
    const edited = byPath.get(path);
    if (edited) byPath.set(path, { ...edited, staged: id });
    if (!dropped.takes(path, { isTracked: true })) continue;
    if (fileAt(top, path).some((file) => isSameAsBlob(contentOf(top, file), { id }))) continue;
    const content = await readBlob({ top, id });
    const name = edited ? `${path}.staged` : path;
    byPath.set(name, { path: name, bytes: content.length, mode, modified: 0, committed, content });
  }
  return [...byPath.values()];
};
