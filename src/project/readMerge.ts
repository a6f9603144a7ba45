import type { InputError } from '../domain/errors';
import { LOCK_FILE, RUNTIME_FOLDER } from '../domain/Lock';
import { type Snapshot, withChanges } from '../domain/Snapshot';
import { readSides } from '../support/conflictSides';
import { type Configs, readConfigs } from './readConfigs';

/** A JSON file that a merge left unsettled, as it stands and as each side has it. */
interface Conflict {
  path: string;
  text: string;
  ours: string;
  theirs: string;
  error: InputError;
}

/** The configs as our side of a merge has them, and what it takes to compare the other side. */
export interface MergingConfigs extends Configs {
  merge?: { conflicts: Conflict[]; theirs: Configs; asItStands: Configs };
}

/** Where a side is no valid JSON, the file stays as it is, and is an error for whoever needs it. */
const findSides = (path: string, configs: Configs): Conflict[] => {
  let text: string;
  try {
    text = configs.files.text(path) as string;
  } catch {
    return [];
  }
  const sides = readSides({ file: path, text });
  if (!sides) return [];
  const { ours, theirs, error } = sides;
  // The lock file is written anew, so it is read only to learn which roles own hooks.
  if (path === LOCK_FILE) return [{ path, text, error, ours: ours ?? theirs ?? '', theirs: theirs ?? '' }];
  return ours !== null && theirs !== null ? [{ path, text, error, ours, theirs }] : [];
};

/** Reads the configs through conflict markers. A role that owns hooks on either side counts as an owner. */
export const readMergingConfigs = async ({ snapshot }: { snapshot: Snapshot }): Promise<MergingConfigs> => {
  const configs = await readConfigs({ snapshot });
  const conflicts = configs.paths
    .filter((path) => /\.jsonc?$/.test(path) && !path.startsWith(RUNTIME_FOLDER))
    .flatMap((path) => findSides(path, configs));
  if (conflicts.length === 0) return configs;

  const readSide = (side: 'ours' | 'theirs'): Promise<Configs> => {
    const changes = conflicts.map((conflict) => ({
      path: conflict.path,
      before: null,
      after: conflict[side],
    }));
    return readConfigs({ snapshot: withChanges(snapshot, changes) });
  };
  const [ours, theirs] = await Promise.all([readSide('ours'), readSide('theirs')]);
  return {
    ...ours,
    merge: { conflicts, theirs, asItStands: configs },
    open: (agent) => {
      const opened = ours.open(agent);
      return { ...opened, owners: [...opened.owners, ...theirs.open(agent).owners] };
    },
    lock: () => ({ ...ours.lock(), hooks: { ...theirs.lock().hooks, ...ours.lock().hooks } }),
  };
};
