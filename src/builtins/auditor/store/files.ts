import {
  closeSync,
  existsSync,
  fstatSync,
  lstatSync,
  lutimesSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { codeOf, InputError } from '../../../domain/errors';
import { isRecord } from '../../../domain/values';
import { findCommonGitFolder } from '../../../support/stateFolder';
import { writeAtomically } from '../../../support/writeAtomically';

/** Gives null where the file is absent. Another process may take a file at any moment, so asking first would race. */
export const unlessAbsent = <T>(act: () => T): T | null => {
  try {
    return act();
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return null;
    throw error;
  }
};

const inBase36 = (value: number, width: number): string =>
  Math.floor(value).toString(36).padStart(width, '0');

/** Ids sort by time, to the millisecond. They guard nothing, so they are not worth loading `crypto` for. */
export const newId = (): string => `${inBase36(Date.now(), 9)}${inBase36(Math.random() * 36 ** 7, 7)}`;

const OWNER_ONLY = 0o600;

/** A link that came with the project could send our writes to any of the user's files. */
export const refuseLink = (path: string): void => {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  throw new InputError(`${path} is a symbolic link, and audit records are never written through one`, {
    fix: 'remove the link',
  });
};

const makePrivateFolder = (folder: string): string => {
  refuseLink(folder);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
};

/** Writes a file whole or not at all, and replaces a link instead of following it. */
export const writePrivateFile = (file: string, text: string): void =>
  writeAtomically(file, text, { mode: OWNER_ONLY });

/** The folder ignores itself, so that the user's own .gitignore needs no edit. */
export const makeIgnoredFolder = (folder: string): string => {
  const ignoreFile = join(makePrivateFolder(folder), '.gitignore');
  refuseLink(ignoreFile);
  if (!existsSync(ignoreFile)) writePrivateFile(ignoreFile, '*\n');
  return folder;
};

/** Gives sorted paths, or none where the folder is absent. */
export const listFiles = (folder: string, name: RegExp): string[] =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((entry) => name.test(entry))
    .sort()
    .map((entry) => join(folder, entry));

export const removeFile = (file: string): void => void unlessAbsent(() => unlinkSync(file));

/** This folder serves where git's own cannot be used. The committed runtime shares it. */
export const PROJECT_FOLDER = '.rhachet-hooks';

export const makeProjectFolder = (root: string, name: string): string => {
  refuseLink(join(root, PROJECT_FOLDER));
  mkdirSync(join(root, PROJECT_FOLDER), { recursive: true });
  return makeIgnoredFolder(join(root, PROJECT_FOLDER, name));
};

/**
 * .what = Finds the trail's place, inside git's own folder, which all worktrees share.
 * .why = Nothing there can be committed or checked out, and it outlives `git clean` and a removed worktree.
 */
export const findAuditFolder = (root: string): string => {
  const git = findCommonGitFolder(root);
  return git ? join(git, 'rhachet-hooks', 'audit') : join(root, PROJECT_FOLDER, 'audit');
};

/** Creates the audit folder, or the folder `name` in it. */
export const makeAuditFolder = (root: string, name?: string): string => {
  const folder = findAuditFolder(root);
  if (folder === join(root, PROJECT_FOLDER, 'audit')) makeProjectFolder(root, 'audit');
  else makePrivateFolder(folder);
  return name ? makePrivateFolder(join(folder, name)) : folder;
};

const ABANDONED_AFTER_MS = 12 * 3_600_000;

/** Tells whether no process is likely to come back to the file. */
export const isAbandoned = (file: string): boolean =>
  Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) > ABANDONED_AFTER_MS;

/** Moves a file to a new name in its folder. Of several processes that try at once, all but one get null. */
export const takeFile = (file: string, extension: string): string | null =>
  unlessAbsent(() => {
    const taken = join(dirname(file), `${newId()}${extension}`);
    // The file is marked as fresh, so that no sweep takes it again while we work on it.
    lutimesSync(file, new Date(), new Date());
    renameSync(file, taken);
    return taken;
  });

export const NEWLINE = 0x0a;

/**
 * .what = Adds one line, and gives the inode that took it.
 * .why = One write in append mode is never mixed with another process's, so writers need no lock.
 */
export const appendJsonLine = (file: string, value: object): bigint => {
  refuseLink(file);
  const descriptor = openSync(file, 'a+', OWNER_ONLY);
  try {
    const { size, ino } = fstatSync(descriptor, { bigint: true });
    const lastByte = Buffer.of(NEWLINE);
    if (size > 0) readSync(descriptor, lastByte, 0, 1, Number(size) - 1);
    // A line that a crash tore must not swallow this one.
    writeFileSync(descriptor, `${lastByte[0] === NEWLINE ? '' : '\n'}${JSON.stringify(value)}\n`);
    return ino;
  } finally {
    closeSync(descriptor);
  }
};

/** Gives null for a torn line. */
export const parseJsonLine = (line: string): Record<string, unknown> | null => {
  try {
    const value: unknown = JSON.parse(line);
    return isRecord(value) ? value : null;
  } catch {
    return null;
  }
};

/** Reads the whole lines of a small file. An absent file has none. */
export const readJsonLines = <T>(file: string): T[] =>
  (unlessAbsent(() => readFileSync(file, 'utf8')) ?? '')
    .split('\n')
    .flatMap((line) => (parseJsonLine(line) as T) ?? []);
