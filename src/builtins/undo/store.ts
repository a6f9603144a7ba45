// The store holds each content once, as `contents/<git's id for it>`, and a list of files for each save, as
// `saves/<time>-<id>-<kind>-<checkout>`. Contents are written before the list that names them, and each file
// gets its name by a rename. So parallel calls need no lock, and a call that is killed damages nothing.
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
} from 'node:fs';
import { join } from 'node:path';
import { blobIdOf } from '../../git/blobIds';
import { statOf } from '../../support/realPath';
import { writeAtomically } from '../../support/writeAtomically';
import { parentsOf } from './TargetSet';

export const KEPT_MS = 14 * 24 * 3600_000;

export interface SavedFile {
  /** It leads from the top of the checkout. */
  path: string;
  /** This names its content. */
  id: string;
  bytes: number;
  mode: number;
  /** While the file on disk has this stamp, it need not be read again. */
  stamp?: string;
  /** These are the ids of its text in the last commit and in the index, which `undo` may overwrite. */
  inGit?: string[];
  /** Only git's index held this text. */
  isStaged?: boolean;
}

export interface SaveBody {
  top: string;
  /** This tells the user what came after the save. */
  command: string;
  files: SavedFile[];
  /** These are the modes of the folders that hold the files. */
  folders?: Record<string, number | undefined>;
  /** These are some of the files that could not be saved. */
  leftOut?: string[];
}

/** A checkpoint holds all unsaved files of a checkout, and a rescue holds some of them. */
export interface SaveName {
  time: number;
  id: string;
  kind: 'checkpoint' | 'rescue';
  checkout: string;
}

export type Save = SaveName & SaveBody & { store: string };

export const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

/** Gives a short key for a checkout, so that its saves are found without reading the others. */
export const keyOf = (top: string): string =>
  Buffer.from(top)
    .reduce((key, byte) => Math.imul(key ^ byte, 0x01000193) >>> 0, 0x811c9dc5)
    .toString(36);

export const fileOfSave = (store: string, { time, id, kind, checkout }: SaveName): string =>
  join(store, 'saves', `${time}-${id}-${kind}-${checkout}`);

const parseName = (name = ''): SaveName | undefined => {
  const [, time, id, kind, checkout = ''] = /^(\d+)-(\w+)-(checkpoint|rescue)-(\w+)$/.exec(name) ?? [];
  return id ? { time: Number(time), id, kind: kind as SaveName['kind'], checkout } : undefined;
};

/** Lists the saves' names, newest first. There may be thousands, so a hook parses only the one that it needs. */
const listNames = (store: string): string[] => namesIn(join(store, 'saves')).sort().reverse();

/** Gives nothing for a save that is damaged, or that another call has just removed. */
export const readSave = (store: string, name: SaveName | undefined): Save | undefined => {
  try {
    return name && { ...JSON.parse(readFileSync(fileOfSave(store, name), 'utf8')), ...name, store };
  } catch {
    return undefined;
  }
};

/** Reads all saves, newest first. A checkpoint moves entries between saves, so the reading starts over if one came meanwhile. */
export const readSaves = (store: string): Save[] => {
  const names = listNames(store);
  const saves = names.flatMap((name) => readSave(store, parseName(name)) ?? []);
  const checkpointsOf = (list: string[]): string =>
    list.filter((name) => /-checkpoint-\w+$/.test(name)).join();
  return checkpointsOf(names) === checkpointsOf(listNames(store)) ? saves : readSaves(store);
};

/** Reads a checkout's latest checkpoint. */
export const readCheckpoint = (store: string, top: string): Save | undefined => {
  const end = `-checkpoint-${keyOf(top)}`;
  const save = readSave(store, parseName(listNames(store).find((name) => name.endsWith(end))));
  return save?.top === top ? save : undefined;
};

export const fileOfContent = (store: string, id: string): string => join(store, 'contents', id);

/** Stores a content unless the store has it, and gives its id. */
export const putContent = (store: string, content: Buffer, like?: string): string => {
  const id = blobIdOf(content, like);
  const file = fileOfContent(store, id);
  // The new date keeps a content from being tidied away before its save is written.
  if (statOf(file)?.size === content.length) utimesSync(file, new Date(), new Date());
  else {
    mkdirSync(join(store, 'contents'), { recursive: true, mode: 0o700 });
    writeAtomically(file, content, { mode: 0o600 });
  }
  return id;
};

export const writeSave = (store: string, save: SaveName & SaveBody): void => {
  const { top, command, files, folders, leftOut } = save;
  mkdirSync(join(store, 'saves'), { recursive: true, mode: 0o700 });
  writeAtomically(
    fileOfSave(store, save),
    JSON.stringify({ format: 2, top, command, files, folders, leftOut }),
    {
      mode: 0o600,
    },
  );
};

/** A file gets its stamp only once it has rested, so two saves of one text may differ in that. */
const withoutStamps = (files: SavedFile[]): string =>
  JSON.stringify(files.map(({ stamp: _stamp, ...file }) => file));

/** Writes a new save, whose contents are stored already, and gives its id. */
export const addSave = (store: string, save: SaveBody & Pick<Save, 'kind'>): string => {
  const { top, files, kind } = save;
  const newest = parseName(listNames(store).find(parseName));
  const last = kind === 'rescue' && newest?.kind === kind ? readSave(store, newest) : undefined;
  if (last?.top === top && Date.now() - last.time < KEPT_MS / 14)
    if (withoutStamps(last.files) === withoutStamps(files)) return last.id;

  const parents = new Set(files.flatMap(({ path }) => parentsOf(path).slice(1, -1)));
  const folders = Object.fromEntries([...parents].map((folder) => [folder, statOf(join(top, folder))?.mode]));
  const id = Math.random().toString(36).slice(2, 8);
  const time = Math.max(Date.now(), (newest?.time ?? 0) + 1);
  writeSave(store, { ...save, folders, id, time, checkout: keyOf(top) });
  return id;
};

const TIDY_AFTER = 250;

/**
 * Counts a save, and tells whether the store is due to be tidied. The day's mark grows by a byte for each save
 * and each megabyte, since parallel calls can append without a lock.
 */
export const countGrowth = (store: string, bytes: number): boolean => {
  const mark = join(store, 'marks', `growth-${new Date().toISOString().slice(0, 10)}`);
  const isNewDay = !existsSync(mark);
  const added = 1 + Math.round(bytes / 2 ** 20);
  mkdirSync(join(store, 'marks'), { recursive: true, mode: 0o700 });
  appendFileSync(mark, '.'.repeat(added));
  if (statSync(mark).size % TIDY_AFTER < added) return true;
  return (
    isNewDay &&
    (parseName(listNames(store).findLast(parseName))?.time ?? Date.now()) < Date.now() - KEPT_MS / 14
  );
};
