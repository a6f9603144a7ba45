import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { AgentCall } from '../domain/AgentCall';
import { findStateFolder } from '../support/stateFolder';
import type { Firing } from './Firing';

const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

/** Each hook call is a new process, so what a session must remember lives in a file for each topic. */
export const sessionFileOf = (
  { root, agent }: Pick<Firing, 'root' | 'agent'>,
  call: AgentCall,
  topic: string,
): string =>
  join(
    findStateFolder(root),
    'sessions',
    `${topic}-${agent.id}-${call.payload.session_id}`.replace(/[^\w-]/g, '_').slice(0, 200),
  );

/** Gives no notes where the file is absent or damaged. */
export const readNotes = <T>(file: string): T[] => {
  try {
    return existsSync(file)
      ? JSON.parse(`[${readFileSync(file, 'utf8').trimEnd().replaceAll('\n', ',')}]`)
      : [];
  } catch {
    return [];
  }
};

/** A session that is interrupted never collects its files. */
const removeOldSessions = (folder: string): void => {
  for (const name of readdirSync(folder)) {
    const stats = statSync(join(folder, name), { throwIfNoEntry: false });
    if (stats && stats.mtimeMs < Date.now() - KEPT_MS) rmSync(join(folder, name), { force: true });
  }
};

/** Appends, so that calls at the same time lose nothing. Gives false where the disk takes nothing. */
export const addNote = (file: string, note: unknown): boolean => {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    if (!existsSync(file)) removeOldSessions(dirname(file));
    appendFileSync(file, `${JSON.stringify(note)}\n`, { mode: 0o600 });
    return true;
  } catch {
    return false;
  }
};

/** Reads and removes the notes. Of several calls at the same time, only one gets them. */
export const takeNotes = <T>(file: string): T[] => {
  if (!existsSync(file)) return [];
  const taken = `${file}.${process.pid}`;
  try {
    renameSync(file, taken);
  } catch {
    return [];
  }
  const notes = readNotes<T>(taken);
  rmSync(taken, { force: true });
  return notes;
};

/** Tells whether the session meets this key for the first time. Where nothing can be remembered, it always does. */
export const isFirstTime = (file: string, key: string): boolean => {
  if (readNotes<string>(file).includes(key)) return false;
  addNote(file, key);
  return true;
};
