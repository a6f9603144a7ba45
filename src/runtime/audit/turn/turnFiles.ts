import { statSync } from 'node:fs';
import { join } from 'node:path';
import { findAuditFolder, makeAuditFolder } from '../store/auditFolder';
import { appendJsonLine, readJsonLines } from '../store/jsonLines';
import { newId } from '../store/newId';
import { listFiles } from '../store/privateFiles';
import type { Origin, TurnFact, TurnNote } from './TurnNote';

// each event is a process of its own, so a turn under way is a file of notes, one for each session
const FOLDER = 'turns';

export const turnFileOf = ({ projectRoot, runId }: Origin): string => {
  const name = runId.replace(/[^\w-]/g, (c) => `%${c.charCodeAt(0).toString(16)}`).slice(-200);
  return join(makeAuditFolder(projectRoot, FOLDER), `session-${name}.jsonl`);
};

export const listTurnFiles = (root: string): string[] =>
  listFiles(join(findAuditFolder(root), FOLDER), /\.jsonl$/);

export const addNote = (origin: Origin, fact: TurnFact): void => {
  const file = turnFileOf(origin);
  const note: TurnNote = { id: newId(), ...origin, ...fact };
  const inode = appendJsonLine(file, note);
  // the turn's end took the file just now, and may have read it too early: twice is better than never
  if (statSync(file, { bigint: true, throwIfNoEntry: false })?.ino !== inode) appendJsonLine(file, note);
};

export const readNotes = (file: string): TurnNote[] => readJsonLines<TurnNote>(file);
