import { readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isRecord } from '../../domain/values';
import type { AgentRunContext } from '../AgentRunContext';
import type { CommandRun, Origin } from '../turn/TurnNote';
import {
  appendJsonLine,
  findAuditFolder,
  listFiles,
  makeAuditFolder,
  NEWLINE,
  parseJsonLine,
  removeFile,
  unlessAbsent,
} from './files';

/** stored as `v` on each line; a reader of any later release must still read this one whole */
export const TRAIL_VERSION = 1;
const TRAIL_FILE = /^trail-(\d{6})\.jsonl$/;

export type StepEntry = { kind: 'step' } & AgentRunContext;
type ShellEntry = { kind: 'shell' } & Origin & CommandRun;
export type TrailEntry = StepEntry | ShellEntry;

const FULL_BYTES = 8 * 2 ** 20;
const FULL_FILES_KEPT = 16;

/** rotates by starting the next number: no file is renamed, so writers that race here all pick the same one */
export const appendToTrail = ({ root, entry }: { root: string; entry: TrailEntry }): void => {
  const folder = makeAuditFolder(root);
  const files = listFiles(folder, TRAIL_FILE);
  const newest = files.at(-1);
  const line = { v: TRAIL_VERSION, ...entry };
  if (newest && statSync(newest).size < FULL_BYTES) return void appendJsonLine(newest, line);
  const next = Number(TRAIL_FILE.exec(basename(newest ?? ''))?.[1] ?? 0) + 1;
  appendJsonLine(join(folder, `trail-${String(next).padStart(6, '0')}.jsonl`), line);
  files.slice(0, -FULL_FILES_KEPT).forEach(removeFile);
};

export type Unreadable = 'damaged' | 'newer';

const readLine = (line: string): TrailEntry | Unreadable => {
  const { v, ...entry } = parseJsonLine(line) ?? {};
  if (v !== TRAIL_VERSION) return Number(v) > TRAIL_VERSION ? 'newer' : 'damaged';
  const hasBody = entry.kind === 'step' ? isRecord(entry.metadata) : entry.kind === 'shell';
  return hasBody && typeof entry.timestamp === 'string' ? (entry as unknown as TrailEntry) : 'damaged';
};

/** newest first, and lazily: the latest records cost the same whatever the trail's size; files older than `since` stay shut */
export function* readTrail({
  root,
  since = 0,
}: {
  root: string;
  since?: number;
}): Generator<TrailEntry | Unreadable> {
  for (const file of listFiles(findAuditFolder(root), TRAIL_FILE).reverse()) {
    if ((statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) < since) return;
    const bytes = unlessAbsent(() => readFileSync(file)) ?? Buffer.of();
    for (let end = bytes.length; end > 0; ) {
      const start = bytes.lastIndexOf(NEWLINE, end - 1) + 1;
      if (start < end) yield readLine(bytes.toString('utf8', start, end));
      end = start - 1;
    }
  }
}
