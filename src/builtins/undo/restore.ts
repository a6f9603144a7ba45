import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { codeOf, messageOf } from '../../domain/errors';
import { isWithin } from '../../support/paths';
import { realPathOf, statOf } from '../../support/realPath';
import { isSameAsBlob } from './blobs';
import { contentOf, fileAt, isLink, type Rescue, type RescuedFile, readCopies, saveRescue } from './store';
import { parentsOf } from './TargetSet';

export interface Restoration {
  restored: string[];
  /** these already hold what was rescued */
  unchanged: string[];
  /** these hold newer work, or something else is in their way */
  kept: string[];
  /** these could not be written */
  failed: { path: string; cause: string }[];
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
  const isReverted = [file.committed, file.staged].some((id) => id && isSameAsBlob(now, { id }));
  return now.length === 0 || isReverted ? 'free' : 'newer';
};

/** a private folder comes back private, but its owner must be able to fill it */
const makeFolders = (file: string, { top, folders }: Pick<Rescue, 'top' | 'folders'>): void => {
  for (const folder of parentsOf(file).slice(1, -1).reverse()) {
    const path = join(top, folder);
    if (statOf(path)) continue;
    const mode = folders?.[folder];
    fs.mkdirSync(path);
    if (mode) fs.chmodSync(path, (mode & 0o7777) | 0o700);
  }
  // empty folders are not copied, yet git knows a repository by this one, which a `gc` empties
  if (file.endsWith('/.git/HEAD')) fs.mkdirSync(join(top, dirname(file), 'refs'), { recursive: true });
};

const putBack = ({ file, content }: Copy, place: Pick<Rescue, 'top' | 'folders'>): void => {
  const path = join(place.top, file.path);
  const mode = file.mode & 0o777;
  makeFolders(file.path, place);
  if (isLink(file)) {
    fs.rmSync(path, { force: true });
    fs.symlinkSync(content, path);
    return;
  }
  // the file's own name may be too long to take a draft's suffix
  const draft = join(dirname(path), `.rhachet-hooks-${process.pid}.tmp`);
  try {
    fs.writeFileSync(draft, content, { mode, flag: 'wx' });
    // the umask has applied
    fs.chmodSync(draft, mode);
    fs.renameSync(draft, path);
  } finally {
    fs.rmSync(draft, { force: true });
  }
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
  const restored: string[] = [];
  const failed: Restoration['failed'] = [];
  for (const copy of force ? inState('free', 'newer') : inState('free'))
    try {
      putBack(copy, { top, folders: rescue.folders });
      restored.push(copy.file.path);
    } catch (error) {
      failed.push({ path: copy.file.path, cause: codeOf(error) ?? messageOf(error) });
    }
  return {
    restored,
    failed,
    unchanged: pathsOf(inState('same')),
    kept: pathsOf(force ? inState('blocked') : inState('blocked', 'newer')),
    replaced,
  };
};
