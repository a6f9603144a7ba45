import { spawn } from 'node:child_process';
import { constants, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, messageOf } from '../../domain/errors';
import { readBlob } from '../../git/unsaved';
import { statOf } from '../../support/realPath';
import { taskArguments } from '../../support/taskArguments';
import { asPrintable } from '../../support/text';
import { countGrowth, putContent, type Save, type SavedFile } from './store';

export const MAX_FILE_BYTES = 200 * 2 ** 20;

/** The files cannot be found and copied in the time that a hook has. */
export class TooMuch extends Error {}

/** This is a file that is yet to be saved. */
export interface Unsaved extends Omit<SavedFile, 'id'> {
  /** Its text is this blob of that repository's index, and not on disk. */
  blob?: { top: string; id: string };
}

export const isLink = ({ mode }: { mode: number }): boolean =>
  (mode & constants.S_IFMT) === constants.S_IFLNK;

/** Reads a file as git stores it, so a link is the path that it holds. */
export const contentOf = (top: string, file: Pick<Unsaved, 'path' | 'mode'>): Buffer =>
  isLink(file) ? readlinkSync(join(top, file.path), 'buffer') : readFileSync(join(top, file.path));

/** Describes the file or link at a path, and gives nothing for a folder or for what is absent. */
export const fileAt = (top: string, path: string, stat = statOf(join(top, path))): Unsaved | undefined => {
  if (!stat?.isFile() && !stat?.isSymbolicLink()) return undefined;
  // A file that changed within one tick of the file system's clock may change again and keep its stamp.
  const isSettled = stat.ctimeMs < Date.now() - (stat.ctimeMs % 1000 === 0 ? 2000 : 10);
  const stamp = isSettled ? `${stat.ino}:${stat.mtimeMs}:${stat.ctimeMs}` : undefined;
  return { path, bytes: stat.size, mode: stat.mode, stamp };
};

export const causeOf = (error: unknown): string =>
  asPrintable(codeOf(error)?.match(/^E[A-Z]+$/)?.[0] ?? messageOf(error));

export interface Copies {
  files: SavedFile[];
  failed: { path: string; cause: string }[];
  /** This many bytes were read. */
  bytes: number;
  /** `mayRead` put off at least one file. */
  isCutShort: boolean;
}

/** Stores the files' contents, smallest first. Only those that have changed since `known` are read. */
export const copyFiles = async (input: {
  store: string;
  top: string;
  files: Unsaved[];
  known?: Save;
  mayRead?: (total: { files: number; bytes: number }) => boolean;
}): Promise<Copies> => {
  const { store, top, mayRead = () => true } = input;
  const known = new Map(input.known?.files.map((file) => [file.path, file]));
  const copies: Copies = { files: [], failed: [], bytes: 0, isCutShort: false };
  let read = 0;
  for (const { blob, ...file } of input.files.toSorted((a, b) => a.bytes - b.bytes)) {
    const before = known.get(file.path);
    if (file.stamp && before?.stamp === file.stamp && (blob || before.bytes === file.bytes))
      copies.files.push({ ...file, bytes: before.bytes, id: before.id });
    else if (file.bytes > MAX_FILE_BYTES) copies.failed.push({ path: file.path, cause: 'over 200 MB' });
    else if (!mayRead({ files: ++read, bytes: copies.bytes + file.bytes })) copies.isCutShort = true;
    else
      try {
        const content = blob ? await readBlob(blob) : contentOf(top, file);
        // A running program may be writing to the file, so its size is the one that was read.
        copies.files.push({ ...file, bytes: content.length, id: putContent(store, content, blob?.id) });
        copies.bytes += content.length;
      } catch (error) {
        // Node cannot open a name that is not UTF-8. Any other absent file was deleted meanwhile.
        if (file.path.includes('\ufffd'))
          copies.failed.push({ path: file.path, cause: 'its name is not UTF-8' });
        else if (blob || statOf(join(top, file.path)))
          copies.failed.push({ path: file.path, cause: causeOf(error) });
      }
  }
  return copies;
};

/** Starts a task that outlives the hook's call. */
export const startTask = (task: 'checkpoint' | 'tidyStore', root: string): void => {
  // Inside OpenCode, `process.execPath` is OpenCode itself.
  const node = process.versions.bun ? 'node' : process.execPath;
  spawn(node, taskArguments(task, root), { detached: true, stdio: 'ignore', windowsHide: true })
    .on('error', () => undefined)
    .unref();
};

/** The save is complete by now, so a failure here is not reported. */
export const tidyIfDue = ({ store, root, bytes }: { store: string; root: string; bytes: number }): void => {
  try {
    if (countGrowth(store, bytes)) startTask('tidyStore', root);
  } catch {
    // A later save tries again.
  }
};
