import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { realPathOf, statOf } from '../../support/realPath';
import { writeAtomically } from '../../support/writeAtomically';
import { isWithin } from '../places';
import { contentOf, isSameAsBlob } from './blobs';
import { copyOf, fileAt, isLink, type Rescue, type RescuedFile, saveRescue } from './store';

export interface Restoration {
  restored: string[];
  /** these already hold what was rescued */
  unchanged: string[];
  /** these hold newer work, or something else is in their way; `copy` is the rescued file */
  kept: { path: string; copy: string }[];
  /** the rescue of the newer work that `force` replaced */
  replaced?: string;
}

type State = 'free' | 'same' | 'newer' | 'blocked';

const nearestExisting = (path: string): string => (statOf(path) ? path : nearestExisting(dirname(path)));

const stateOf = async (file: RescuedFile, { top, copy }: { top: string; copy: string }): Promise<State> => {
  const path = join(top, file.path);
  const parent = realPathOf(nearestExisting(dirname(path)));
  const stat = statOf(path);
  if (!isWithin(parent, top) || !statOf(parent)?.isDirectory()) return 'blocked';
  if (!stat) return 'free';
  if (!stat.isFile() && !stat.isSymbolicLink()) return 'blocked';
  if (stat.size === file.bytes && contentOf(path).equals(fs.readFileSync(copy))) return 'same';
  // this is what `git restore` or a truncation leaves behind
  return stat.size === 0 || (file.committed && (await isSameAsBlob(path, file.committed))) ? 'free' : 'newer';
};

const putBack = (file: RescuedFile, { top, copy }: { top: string; copy: string }): void => {
  const path = join(top, file.path);
  const content = fs.readFileSync(copy);
  fs.mkdirSync(dirname(path), { recursive: true });
  if (isLink(file)) {
    fs.rmSync(path, { force: true });
    fs.symlinkSync(content, path);
  } else writeAtomically(path, content, { mode: file.mode & 0o777 });
};

/** .what = puts a rescue's files back into a checkout; newer work stays, unless `force` rescues and replaces it */
export const restoreRescue = async (input: {
  rescue: Rescue;
  top: string;
  wants: (path: string) => boolean;
  force?: boolean;
}): Promise<Restoration> => {
  const { rescue, top, wants, force } = input;
  const result: Restoration = { restored: [], unchanged: [], kept: [] };
  const writes: { file: RescuedFile; copy: string }[] = [];
  const newer: RescuedFile[] = [];
  for (const [index, file] of rescue.files.entries()) {
    if (!wants(file.path)) continue;
    const copy = copyOf(rescue, index);
    const state = await stateOf(file, { top, copy });
    if (state === 'same') result.unchanged.push(file.path);
    else if (state === 'free' || (state === 'newer' && force)) writes.push({ file, copy });
    else result.kept.push({ path: file.path, copy });
    if (state === 'newer' && force) newer.push(...fileAt(top, file.path));
  }
  if (newer.length > 0)
    result.replaced = saveRescue({
      root: top,
      top,
      command: `rhachet-hooks undo ${rescue.id} --force`,
      files: newer,
      spares: rescue.id,
    });
  for (const { file, copy } of writes) {
    putBack(file, { top, copy });
    result.restored.push(file.path);
  }
  return result;
};
