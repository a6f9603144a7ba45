// What a person has allowed lies in their own state folder, where no commit and no teammate picks it up.
// Each exception is a file, so of two parallel calls only one can delete it, and none needs a lock.
import { mkdirSync, readdirSync, readFileSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { findUserFolder } from '../../../support/stateFolder';
import { writeAtomically } from '../../../support/writeAtomically';

export interface Exception {
  id: string;
  /** It is a command, `Read <path>`, `Edit <path>`, or the name of an MCP tool, with or without its arguments. */
  call: string;
  once: boolean;
  /** It is in milliseconds since 1970. */
  time: number;
}

const LAST_STOP = 'last-stop';

const folderOf = (root: string): string => join(findUserFolder(root), 'allowed');

const write = (root: string, name: string, value: object): void => {
  mkdirSync(folderOf(root), { recursive: true, mode: 0o700 });
  writeAtomically(join(folderOf(root), name), JSON.stringify(value), { mode: 0o600 });
};

/** A file that is gone or damaged allows nothing. */
const read = (root: string, name: string): Omit<Exception, 'id'> | undefined => {
  try {
    const value = JSON.parse(readFileSync(join(folderOf(root), name), 'utf8'));
    return typeof value.call === 'string' && typeof value.time === 'number' ? value : undefined;
  } catch {
    return undefined;
  }
};

/** Gives the oldest exception first. */
export const listExceptions = (root: string): Exception[] => {
  let names: string[] = [];
  try {
    names = readdirSync(folderOf(root));
  } catch {
    // Nothing has been allowed here.
  }
  return names
    .filter((name) => /^\w+\.json$/.test(name))
    .flatMap((name) => {
      const exception = read(root, name);
      return exception ? [{ id: name.replace('.json', ''), ...exception }] : [];
    })
    .sort((a, b) => a.time - b.time);
};

export const addException = (root: string, input: { call: string; once: boolean }): Exception => {
  const id = Math.random().toString(36).slice(2, 8).padEnd(6, '0');
  const exception = { ...input, time: Date.now() };
  write(root, `${id}.json`, exception);
  return { id, ...exception };
};

/** Tells whether it was this call that removed the exception. */
export const removeException = (root: string, { id }: Exception): boolean => {
  try {
    unlinkSync(join(folderOf(root), `${id}.json`));
    return true;
  } catch {
    return false;
  }
};

/** A failure is ignored, because a full disk must not change a verdict. */
export const noteLastStop = (root: string, call: string): void => {
  try {
    write(root, LAST_STOP, { call, time: Date.now() });
  } catch {
    // `allow --last` prints the call that it allows, so an older one does not go unnoticed.
  }
};

export const readLastStop = (root: string): string | undefined => read(root, LAST_STOP)?.call;
