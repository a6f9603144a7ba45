// A mark is an empty file in the store that remembers one fact. Every tool call looks one up, so this file stays small.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findUserFolder } from '../../support/stateFolder';
import { openStore } from './findStores';

/** Gives the store's usual place. Whatever writes to the store asks `openStore` instead. */
export const storeOf = (root: string): string => join(findUserFolder(root), 'undo');

export const markOf = (store: string, name: string): string =>
  join(store, 'marks', name.replace(/[^\w-]/g, '_').slice(-200));

/** Sets a mark, and tells whether it is new. */
export const setMark = (file: string): boolean => {
  if (existsSync(file)) return false;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, '');
  return true;
};

const RENEW_MS = 10 * 60_000;

/**
 * Tells whether a checkpoint is due. One is at each prompt. In a session that raises no prompts, one is due
 * at the first call, and then every ten minutes.
 */
export const isCheckpointDue = (input: { root: string; session?: string; isPrompt: boolean }): boolean => {
  const { root, session, isPrompt } = input;
  const name = `${root}-${session}`;
  try {
    if (!isPrompt && existsSync(markOf(storeOf(root), name))) return false;
    const prompted = markOf(openStore(root), name);
    if (!isPrompt)
      return !existsSync(prompted) && setMark(`${prompted}-${Math.floor(Date.now() / RENEW_MS)}`);
    setMark(prompted);
  } catch {
    // The store cannot be written, which the prompt's checkpoint then tells the user.
  }
  return isPrompt;
};
