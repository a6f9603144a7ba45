import { existsSync, rmdirSync, rmSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { statOf } from '../../support/realPath';
import { MAX_NAME_LENGTH } from '../../support/stateFolder';
import { DRAFT_SUFFIX } from '../../support/writeAtomically';
import { fileAt } from './copyFiles';
import { listHomes, openStore } from './findStores';
import { markOf, setMark } from './marks';
import { moveOldRescues } from './oldRescues';
import { fileOfContent, fileOfSave, KEPT_MS, namesIn, readSaves, type Save } from './store';

const KEPT_BYTES = 2 ** 30;
// A save that is still being written has stored its contents within this time.
const IN_FLIGHT_MS = 60_000;
const ABANDONED_MS = 3600_000;

const isOlder = (file: string, milliseconds: number): boolean =>
  (statOf(file)?.mtimeMs ?? 0) < Date.now() - milliseconds;

/** A lower rank is dropped first. */
const RANK = { stillOnDisk: 0, earlierVersion: 1, onlyCopy: 2 };

/** Ranks each content of the saves, which come newest first. */
const rankContents = (saves: Save[]): Map<string, { rank: number; bytes: number }> => {
  const ranks = new Map<string, { rank: number; bytes: number }>();
  const onDisk = new Set<string>();
  const seen = new Set<string>();
  for (const { top, files } of saves)
    for (const { path, id, bytes, stamp, inGit = [] } of files) {
      const present = fileAt(top, path);
      if (stamp && present?.stamp === stamp) onDisk.add(id);
      // The newest copy of a file is the one that `undo` is asked for, whether it was deleted or overwritten.
      const rank = seen.has(join(top, path)) || inGit.includes(id) ? RANK.earlierVersion : RANK.onlyCopy;
      seen.add(join(top, path));
      ranks.set(id, {
        bytes,
        rank: onDisk.has(id) ? RANK.stillOnDisk : Math.max(rank, ranks.get(id)?.rank ?? 0),
      });
    }
  return ranks;
};

/**
 * Removes the user's folder of each repository that is gone, since it may hold copies of secrets. The 14 days
 * count from when that was first seen, so a project that was deleted by accident can still be restored.
 */
const removeOrphans = (folder: string, name = ''): void => {
  const store = join(folder, 'undo');
  if (name.length % MAX_NAME_LENGTH === 0)
    for (const part of namesIn(folder).filter((part) => statOf(join(folder, part))?.isDirectory()))
      try {
        removeOrphans(join(folder, part), name + part);
      } catch {
        // A folder that is not ours, or that we may not change, stays.
      }
  if (!name || !existsSync(store)) return;
  const [checkout, gone] = [decodeURIComponent(name), markOf(store, 'gone')];
  if (!isAbsolute(checkout)) return;
  if (existsSync(checkout)) rmSync(gone, { force: true });
  // A store that is still being written belongs to a checkout that only a container can see.
  else if (!setMark(gone) && isOlder(gone, KEPT_MS) && isOlder(join(store, 'saves'), KEPT_MS)) {
    for (const part of ['undo', 'allowed']) rmSync(join(folder, part), { recursive: true, force: true });
    rmdirSync(folder);
  }
};

/** .what = Removes what is too old or no longer fits. Each checkout's latest checkpoint stays, and is not counted. */
export const tidyStore = (root: string, keptBytes = KEPT_BYTES): void => {
  const store = openStore(root);
  const remove = (file: string): void => rmSync(file, { force: true });
  moveOldRescues(root);

  const all = readSaves(store);
  const checkpoints = all.filter(({ kind, top }) => kind === 'checkpoint' && existsSync(top));
  const latest = new Set(new Map(checkpoints.toReversed().map((save) => [save.top, save])).values());
  // A checkpoint's file is rewritten when a newer one replaces it, so its date tells when its files were lost.
  const expired = new Set(
    all.filter((save) => !latest.has(save) && isOlder(fileOfSave(store, save), KEPT_MS)),
  );
  for (const save of expired) remove(fileOfSave(store, save));

  const ranks = rankContents(all.filter((save) => !expired.has(save)));
  const current = new Set([...latest].flatMap(({ files }) => files.map(({ id }) => id)));
  // Within a rank the smallest stay, so that a few copies of a database do not push out all else.
  const history = [...ranks]
    .filter(([id]) => !current.has(id) && existsSync(fileOfContent(store, id)))
    .sort(([, a], [, b]) => b.rank - a.rank || a.bytes - b.bytes);
  let room = keptBytes;
  for (const [id, { bytes }] of history)
    if (bytes <= room) room -= bytes;
    else if (isOlder(fileOfContent(store, id), IN_FLIGHT_MS)) remove(fileOfContent(store, id));

  const sweep = (folder: string, milliseconds: number, isUnused: (name: string) => boolean): void => {
    for (const name of namesIn(join(store, folder)).filter(isUnused))
      if (isOlder(join(store, folder, name), milliseconds)) remove(join(store, folder, name));
  };
  sweep('contents', ABANDONED_MS, (name) => !ranks.has(name));
  sweep('saves', ABANDONED_MS, (name) => DRAFT_SUFFIX.test(name));
  sweep('marks', KEPT_MS, (name) => !name.startsWith('said-'));
  for (const home of listHomes(root)) removeOrphans(join(home, 'rhachet-hooks'));
};
