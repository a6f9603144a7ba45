import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { HookEvent } from '../../../domain/HookEvent';
import {
  appendJsonLine,
  findAuditFolder,
  listFiles,
  makeAuditFolder,
  newId,
  readJsonLines,
} from '../store/files';

export interface Origin {
  /** This is the agent's session. */
  runId: string;
  timestamp: string;
  brain?: string;
  projectRoot: string;
}

export interface CommandRun {
  command: string;
  exitCode?: number;
  durationMs?: number;
  failed?: true;
}

interface Refusal {
  event: string;
  /** This command, path or tool was refused. */
  subject?: string;
  reason: string;
}

/** This is one thing that happened in a turn, already redacted. `continued` carries a prompt past a stop. */
interface TurnFact {
  prompt?: string;
  continued?: true;
  file?: { path: string; deleted: boolean };
  command?: CommandRun;
  blocked?: Refusal;
}

export interface TurnNote extends Origin, TurnFact {
  id: string;
}

export const originOf = ({ event, root }: { event: HookEvent; root: string }): Origin => ({
  runId: event.metadata.sessionId || `${event.metadata.brain ?? 'agent'}-session`,
  timestamp: new Date(event.timestamp).toISOString(),
  brain: event.metadata.brain,
  projectRoot: root,
});

// Each event is a process of its own, so a turn under way is a file of notes, one for each session.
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
  // The turn's end took the file just now and may have missed this note, so it is written again.
  if (statSync(file, { bigint: true, throwIfNoEntry: false })?.ino !== inode) appendJsonLine(file, note);
};

export const readNotes = (file: string): TurnNote[] => readJsonLines<TurnNote>(file);
