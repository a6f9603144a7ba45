// A rescue is a folder `<time>-<id>-<bytes>`, with a `rescue.json` that lists the files, and their bytes one
// after another in `contents`: creating a file for each copy took longer than all the rest of a rescue.
// It is filled under another name and then renamed, so parallel calls need no lock, and none sees half a rescue.
import {
  closeSync,
  constants,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../../domain/errors';
import { statOf } from '../../support/realPath';
import { findStateFolder } from '../../support/stateFolder';
import { parentsOf } from './TargetSet';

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
  /** likewise, of the text that the index had */
  staged?: string;
  /** the text to copy, where it is not on disk; the list of files is stored without it */
  content?: Buffer;
}

interface Manifest {
  format: 1;
  top: string;
  command: string;
  files: RescuedFile[];
  /** the modes of the folders that hold them */
  folders?: Record<string, number | undefined>;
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
  (existsSync(store) ? readdirSync(store) : [])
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
      : [{ ...JSON.parse(readFileSync(join(entry.folder, 'rescue.json'), 'utf8')), ...entry }];
  } catch {
    return [];
  }
};

/** .what = the rescues of a repository and all its worktrees, newest first */
export const listRescues = (root: string): Rescue[] => listEntries(storeOf(root)).flatMap(open);

export const isLink = ({ mode }: RescuedFile): boolean => (mode & constants.S_IFMT) === constants.S_IFLNK;

/** as git stores it: a link is the path that it holds */
export const contentOf = (top: string, file: RescuedFile): Buffer =>
  isLink(file) ? readlinkSync(join(top, file.path), 'buffer') : readFileSync(join(top, file.path));

/** .what = each file of a rescue, with its bytes */
export const readCopies = ({ folder, files }: Rescue): { file: RescuedFile; content: Buffer }[] => {
  const contents = readFileSync(join(folder, 'contents'));
  if (contents.length !== bytesOf(files)) throw new InputError(`the rescue in ${folder} is damaged`);
  let end = 0;
  return files.map((file) => {
    end += file.bytes;
    return { file, content: contents.subarray(end - file.bytes, end) };
  });
};

/** none for a folder, or for what is absent */
export const fileAt = (top: string, path: string, committed?: string): RescuedFile[] => {
  const stat = statOf(join(top, path));
  if (!stat && path.includes('\ufffd')) throw new Error("a file's name is not UTF-8");
  return stat?.isFile() || stat?.isSymbolicLink()
    ? [{ path, bytes: stat.size, mode: stat.mode, modified: stat.mtimeMs, committed }]
    : [];
};

export const bytesOf = (files: RescuedFile[]): number => files.reduce((sum, { bytes }) => sum + bytes, 0);

/** an older rescue stays if it still fits, so that a few copies of a large folder do not push out all the small ones */
const removeOldest = (entries: Entry[]): void => {
  let total = 0;
  entries.forEach(({ folder, bytes, time }, index) => {
    if (index < KEPT.rescues && total + bytes <= KEPT.bytes && Date.now() - time <= KEPT.milliseconds)
      total += bytes;
    else rmSync(folder, { recursive: true, force: true });
  });
};

/** gives the files with the sizes that they had when read, since a running program may be writing to one */
const writeContents = (
  folder: string,
  input: { top: string; files: RescuedFile[]; checkTime?: () => void },
): RescuedFile[] => {
  const descriptor = openSync(join(folder, 'contents'), 'wx', 0o600);
  try {
    return input.files.map((file) => {
      input.checkTime?.();
      const content = file.content ?? contentOf(input.top, file);
      writeFileSync(descriptor, content);
      return { ...file, bytes: content.length, content: undefined };
    });
  } finally {
    closeSync(descriptor);
  }
};

const foldersOf = (files: RescuedFile[], top: string): Manifest['folders'] => {
  const folders = new Set(files.flatMap(({ path }) => parentsOf(path).slice(1, -1)));
  return Object.fromEntries([...folders].map((folder) => [folder, statOf(join(top, folder))?.mode]));
};

/** .what = copies files into the store, and gives the rescue's id */
export const saveRescue = (
  input: Pick<Manifest, 'top' | 'command' | 'files'> & { root: string; checkTime?: () => void },
): string => {
  const { root, top, command, files } = input;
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
  const draft = `${folder}.draft`;
  mkdirSync(dirname(store), { recursive: true });
  mkdirSync(draft, { recursive: true, mode: 0o700 });
  try {
    const manifest: Manifest = {
      format: 1,
      top,
      command: command.slice(0, 1000),
      files: writeContents(draft, input),
      folders: foldersOf(files, top),
    };
    writeFileSync(join(draft, 'rescue.json'), JSON.stringify(manifest), { mode: 0o600 });
    renameSync(draft, folder);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    throw error;
  }
  removeOldest([{ id, time, bytes, folder, isDraft: false }, ...earlier]);
  return id;
};
