// A rescue is a folder `<time>-<id>-<bytes>`, with the copies `0`, `1`, … and a `rescue.json` that says whose they are.
// It is filled under another name and then renamed, so parallel calls need no lock, and none sees half a rescue.
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { statOf } from '../../support/realPath';
import { findStateFolder } from '../../support/stateFolder';

export const MAX_FILES = 10_000;
export const MAX_BYTES = 200 * 2 ** 20;
const KEPT = { rescues: 500, bytes: 2 ** 30, milliseconds: 14 * 24 * 3600_000 };

/** the files cannot be copied in the time that a hook has */
export class TooMuch extends Error {}

export interface RescuedFile {
  /** from the top of the checkout */
  path: string;
  bytes: number;
  mode: number;
  modified: number;
  /** git's id of the text that the last commit had here, which `undo` may overwrite */
  committed?: string;
}

interface Manifest {
  format: 1;
  top: string;
  command: string;
  files: RescuedFile[];
}

interface Entry {
  id: string;
  time: number;
  bytes: number;
  folder: string;
  isDraft: boolean;
}

export type Rescue = Entry & Manifest;

const storeOf = (root: string): string => join(findStateFolder(root), 'rescues');

/** newest first */
const listEntries = (store: string): Entry[] =>
  (fs.existsSync(store) ? fs.readdirSync(store) : [])
    .flatMap((name) => {
      const [, time, id, bytes, draft] = /^(\d+)-(\w+)-(\d+)(\.draft)?$/.exec(name) ?? [];
      return id
        ? [
            {
              id,
              time: Number(time),
              bytes: Number(bytes),
              folder: join(store, name),
              isDraft: Boolean(draft),
            },
          ]
        : [];
    })
    .sort((a, b) => b.time - a.time);

/** none for a draft, or for a rescue that another call is just removing */
const open = (entry: Entry | undefined): Rescue[] => {
  try {
    return !entry || entry.isDraft
      ? []
      : [{ ...JSON.parse(fs.readFileSync(join(entry.folder, 'rescue.json'), 'utf8')), ...entry }];
  } catch {
    return [];
  }
};

/** .what = the rescues of a repository and all its worktrees, newest first */
export const listRescues = (root: string): Rescue[] => listEntries(storeOf(root)).flatMap(open);

export const copyOf = ({ folder }: Pick<Rescue, 'folder'>, index: number): string =>
  join(folder, String(index));

export const isLink = ({ mode }: RescuedFile): boolean =>
  (mode & fs.constants.S_IFMT) === fs.constants.S_IFLNK;

/** none for a folder, or for what is absent */
export const fileAt = (top: string, path: string, committed?: string): RescuedFile[] => {
  const stat = statOf(join(top, path));
  if (!stat && path.includes('\ufffd')) throw new Error("a file's name is not UTF-8");
  return stat?.isFile() || stat?.isSymbolicLink()
    ? [{ path, bytes: stat.size, mode: stat.mode, modified: stat.mtimeMs, committed }]
    : [];
};

export const bytesOf = (files: RescuedFile[]): number => files.reduce((sum, { bytes }) => sum + bytes, 0);

const removeOldest = (entries: Entry[]): void => {
  let total = 0;
  entries.forEach(({ folder, bytes, time }, index) => {
    total += bytes;
    if (index >= KEPT.rescues || total > KEPT.bytes || Date.now() - time > KEPT.milliseconds)
      fs.rmSync(folder, { recursive: true, force: true });
  });
};

/** .what = copies files into the store, and gives the rescue's id */
export const saveRescue = (
  input: Omit<Manifest, 'format'> & { root: string; checkTime?: () => void; spares?: string },
): string => {
  const { root, top, command, files, checkTime } = input;
  const store = storeOf(root);
  const earlier = listEntries(store);
  const [last] = open(earlier[0]);
  // a run of commands that each save the same unchanged files must not push older rescues out
  if (
    last?.top === top &&
    Date.now() - last.time < KEPT.milliseconds / 14 &&
    JSON.stringify(last.files) === JSON.stringify(files)
  )
    return last.id;

  const [id, time, bytes] = [Math.random().toString(36).slice(2, 8), Date.now(), bytesOf(files)];
  const folder = join(store, `${time}-${id}-${bytes}`);
  const draft = { folder: `${folder}.draft` };
  fs.mkdirSync(dirname(store), { recursive: true });
  fs.mkdirSync(draft.folder, { recursive: true, mode: 0o700 });
  try {
    files.forEach((file, index) => {
      checkTime?.();
      const source = join(top, file.path);
      if (isLink(file)) fs.writeFileSync(copyOf(draft, index), fs.readlinkSync(source, 'buffer'));
      else fs.copyFileSync(source, copyOf(draft, index), fs.constants.COPYFILE_FICLONE);
    });
    const manifest: Manifest = { format: 1, top, command: command.slice(0, 1000), files };
    fs.writeFileSync(join(draft.folder, 'rescue.json'), JSON.stringify(manifest), { mode: 0o600 });
    fs.renameSync(draft.folder, folder);
  } catch (error) {
    fs.rmSync(draft.folder, { recursive: true, force: true });
    throw error;
  }
  removeOldest([
    { id, time, bytes, folder, isDraft: false },
    ...earlier.filter((entry) => entry.id !== input.spares),
  ]);
  return id;
};
