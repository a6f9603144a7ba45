import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { DoubtError } from '../../../domain/errors';
import { newId } from './newId';
import { unlessAbsent } from './unlessAbsent';

export const OWNER_ONLY = 0o600;

/** a link that came with the project could send our writes to any of the user's files */
export const refuseLink = (path: string): void => {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  throw new DoubtError(`${path} is a symbolic link, and audit records are never written through one`, {
    mend: 'remove the link',
  });
};

export const makePrivateFolder = (folder: string): string => {
  refuseLink(folder);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
};

/** whole or not at all, and in place of a link rather than through it */
export const writePrivateFile = (file: string, text: string): void => {
  const draft = `${file}.${newId()}.tmp`;
  writeFileSync(draft, text, { flag: 'wx', mode: OWNER_ONLY });
  renameSync(draft, file);
};

/** a folder among the user's files, which ignores itself so that their own .gitignore needs no edit */
export const makeIgnoredFolder = (folder: string): string => {
  const ignoreFile = join(makePrivateFolder(folder), '.gitignore');
  refuseLink(ignoreFile);
  if (!existsSync(ignoreFile)) writePrivateFile(ignoreFile, '*\n');
  return folder;
};

/** sorted paths; none where the folder is absent */
export const listFiles = (folder: string, name: RegExp): string[] =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((entry) => name.test(entry))
    .sort()
    .map((entry) => join(folder, entry));

export const removeFile = (file: string): void => void unlessAbsent(() => unlinkSync(file));
