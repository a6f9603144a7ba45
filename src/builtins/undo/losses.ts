// Compares the saves with the disk, to tell what `undo` lists and what `undo --last` means.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { blobIdOf, isSameAsBlob } from '../../git/blobIds';
import { listRecentBlobs } from '../../git/unsaved';
import { isWithin } from '../../support/paths';
import { statOf } from '../../support/realPath';
import { contentOf, fileAt, isLink, MAX_FILE_BYTES } from './copyFiles';
import { fileOfContent, KEPT_MS, type Save, type SavedFile } from './store';
import { parentsOf } from './TargetSet';

/**
 * A file is `lost` if it is gone, empty, or back at git's text, so that restoring it overwrites no work. It is
 * `changed` if it holds other text, and `blocked` if a folder, a link or a file stands in its way.
 */
export type State = 'same' | 'lost' | 'changed' | 'blocked';

export interface Version {
  save: Save;
  file: SavedFile;
  state: State;
  /** The user is unlikely to miss it: git has it, or the file has only grown. */
  isKeptElsewhere: boolean;
  /** A newer save holds another text of the same file. */
  isSuperseded: boolean;
}

/** Finds what stands where a file or one of its folders belongs. Nothing is ever written through a link. */
export const obstacleTo = (top: string, path: string): string | undefined =>
  parentsOf(path)
    .slice(0, -1)
    .findLast((each) => {
      const stat = statOf(join(top, each));
      return stat && (each === path ? !fileAt(top, path, stat) : !stat.isDirectory());
    });

const compare = (top: string, file: SavedFile): State | 'grown' => {
  const present = fileAt(top, file.path);
  if (file.stamp && present?.stamp === file.stamp) return 'same';
  if (obstacleTo(top, file.path)) return 'blocked';
  if (!present) return 'lost';
  if (present.bytes > MAX_FILE_BYTES || isLink(present) !== isLink(file)) return 'changed';
  try {
    const now = contentOf(top, present);
    if (now.length >= file.bytes && blobIdOf(now.subarray(0, file.bytes), file.id) === file.id)
      return now.length === file.bytes ? 'same' : 'grown';
    return now.length === 0 || file.inGit?.some((id) => isSameAsBlob(now, { id })) ? 'lost' : 'changed';
  } catch {
    return 'changed';
  }
};

/** The files of a nested clone's `.git` must not be mixed into one that is in use. */
const isOfLiveClone = (top: string, path: string): boolean => {
  const [git] = /^.*?\/\.git\//.exec(path) ?? [];
  return git !== undefined && existsSync(join(top, git, 'HEAD'));
};

/** .what = Compares the files of the saves, which come newest first, with the disk. Each text of a file comes once. */
export const compareSaves = async (input: {
  saves: Save[];
  wants: (path: string) => boolean;
}): Promise<Version[]> => {
  const { saves, wants } = input;
  const since = (saves.at(-1)?.time ?? 0) - KEPT_MS;
  const blobs = new Map<string, Awaited<ReturnType<typeof listRecentBlobs>>>();
  const [seen, superseded] = [new Set<string>(), new Set<string>()];
  const versions: Version[] = [];
  for (const save of saves)
    for (const file of save.files) {
      const { top } = save;
      const place = join(top, file.path);
      if (!wants(place) || seen.has(file.id + place) || isOfLiveClone(top, file.path)) continue;
      seen.add(file.id + place);
      const state = compare(top, file);
      if (state !== 'same' && !existsSync(fileOfContent(save.store, file.id))) continue;
      if (state !== 'same' && !blobs.has(top)) blobs.set(top, await listRecentBlobs({ top, since }));
      const { committed, staged } = blobs.get(top) ?? {};
      versions.push({
        save,
        file,
        state: state === 'grown' ? 'changed' : state,
        isKeptElsewhere:
          state === 'grown' ||
          Boolean(committed?.has(`${file.id} ${file.path}`) || (file.isStaged && staged?.has(file.id))),
        isSuperseded: superseded.has(place),
      });
      if (state !== 'same') superseded.add(place);
    }
  return versions;
};

/** An earlier draft of a file, or a staged text that the file has moved on from, is no loss by itself. */
export const isLoss = ({ state, file, isSuperseded }: Version): boolean =>
  state === 'lost' && !isSuperseded && !(file.isStaged && file.path.endsWith('.staged'));

/**
 * .what = Chooses what `undo --last` restores, from versions that differ from the disk.
 * .why = Prompts and calls go on after an accident, and each may add a save. So the latest loss counts, not the
 *        latest save, and with it comes all else that was lost in the same turn.
 */
export const chooseLast = (input: {
  versions: Version[];
  saves: Save[];
  /** Changed files may be overwritten, so the latest change counts as much as a loss. */
  force?: boolean;
  /** The user has named these files, so those that the turn only changed come too. */
  areNamed?: boolean;
}): Version[] => {
  const { versions, saves, force, areNamed } = input;
  const { save } = (force ? undefined : versions.find(isLoss)) ?? versions[0] ?? {};
  if (!save) return [];
  const earlier = saves.slice(saves.indexOf(save)).filter(({ top }) => top === save.top);
  const turn = new Set(earlier.slice(0, earlier.findIndex(({ kind }) => kind === 'checkpoint') + 1));
  const chosen = versions.filter(
    (version) => version.save === save || (turn.has(version.save) && (areNamed || isLoss(version))),
  );
  // Of several texts of one file, the newest stays in the map.
  return [...new Map(chosen.toReversed().map((version) => [version.file.path, version])).values()].reverse();
};

/** Tells whether `undo --last` in one checkout is about a save: its own, a nested worktree's or a removed one's. */
export const concerns = (here: string, { top }: Save): boolean =>
  isWithin(top, here) || !existsSync(join(top, '.git'));
