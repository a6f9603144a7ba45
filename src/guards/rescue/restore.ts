import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { realPathOf, statOf } from '../../support/realPath';
import { writeAtomically } from '../../support/writeAtomically';
import { isWithin } from '../places';
import { isSameAsBlob } from './blobs';
import { contentOf, fileAt, isLink, type Rescue, type RescuedFile, readCopies, saveRescue } from './store';

export interface Restoration {
  restored: string[];
  /** these already hold what was rescued */
  unchanged: string[];
  /** these hold newer work, or something else is in their way */
  kept: string[];
  /** the rescue of the newer work that `force` replaced */
  replaced?: string;
}

type State = 'free' | 'same' | 'newer' | 'blocked';

const nearestExisting = (path: string): string => (statOf(path) ? path : nearestExisting(dirname(path)));

type Copy = { file: RescuedFile; content: Buffer };

const stateOf = ({ file, content }: Copy, top: string): State => {
  const path = join(top, file.path);
  const parent = realPathOf(nearestExisting(dirname(path)));
  if (!isWithin(parent, top) || !statOf(parent)?.isDirectory()) return 'blocked';
  const [present] = statOf(path) ? fileAt(top, file.path) : [];
  if (!present) return statOf(path) ? 'blocked' : 'free';
  const now = contentOf(top, present);
  if (now.equals(content)) return 'same';
  // this is what a truncation or `git restore` leaves behind
  return now.length === 0 || (file.committed && isSameAsBlob(now, { id: file.committed })) ? 'free' : 'newer';
};

const putBack = ({ file, content }: Copy, top: string): void => {
  const path = join(top, file.path);
  fs.mkdirSync(dirname(path), { recursive: true });
  if (isLink(file)) {
    fs.rmSync(path, { force: true });
    fs.symlinkSync(content, path);
  } else writeAtomically(path, content, { mode: file.mode & 0o777 });
};

/** .what = puts a rescue's files back into a checkout; newer work stays, unless `force` rescues and replaces it */
export const restoreRescue = (input: {
  rescue: Rescue;
  top: string;
  wants: (path: string) => boolean;
  force?: boolean;
}): Restoration => {
  const { rescue, top, wants, force } = input;
  const copies = readCopies(rescue)
    .filter(({ file }) => wants(file.path))
    .map((copy) => ({ ...copy, state: stateOf(copy, top) }));
  const inState = (...states: State[]): Copy[] => copies.filter(({ state }) => states.includes(state));
  const pathsOf = (chosen: Copy[]): string[] => chosen.map(({ file }) => file.path);

  const newer = force ? pathsOf(inState('newer')).flatMap((path) => fileAt(top, path)) : [];
  const command = `rhachet-hooks undo ${rescue.id} --force`;
  const replaced = newer.length > 0 ? saveRescue({ root: top, top, command, files: newer }) : undefined;
  const restored = force ? inState('free', 'newer') : inState('free');
  for (const copy of restored) putBack(copy, top);
  return {
    restored: pathsOf(restored),
    unchanged: pathsOf(inState('same')),
    kept: pathsOf(force ? inState('blocked') : inState('blocked', 'newer')),
    replaced,
  };
};
