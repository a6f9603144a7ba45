import { fstatSync, openSync, readSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isRecord } from '../../../domain/values';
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

/** It is stored as `v` on each line. Every later release must still read this version whole. */
export const TRAIL_VERSION = 1;
const TRAIL_FILE = /^trail-(\d{6})\.jsonl$/;

export type StepEntry = { kind: 'step' } & AgentRunContext;
type ShellEntry = { kind: 'shell' } & Origin & CommandRun;
export type TrailEntry = StepEntry | ShellEntry;

const FULL_BYTES = 8 * 2 ** 20;
const FULL_FILES_KEPT = 16;

/** Rotation starts the next number and renames no file, so writers that race here all pick the same one. */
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

/** A reader of many records keeps only their places. */
export interface LinePlace {
  descriptor: number;
  start: number;
  length: number;
}

const BLOCK_BYTES = 2 ** 16;

const readBytes = ({ descriptor, start, length }: LinePlace): Buffer => {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, start));
};

export const readEntryAt = (place: LinePlace): TrailEntry | Unreadable =>
  readLine(readBytes(place).toString());

/** Reads the newest line first, a block at a time, so the latest records cost the same whatever the file's size. */
export function* readBackwards(descriptor: number): Generator<[TrailEntry | Unreadable, LinePlace]> {
  let blockBytes = BLOCK_BYTES;
  for (let end = fstatSync(descriptor).size; end > 0; ) {
    const offset = Math.max(0, end - blockBytes);
    const block = readBytes({ descriptor, start: offset, length: end - offset });
    let rest = block.length;
    while (rest > 0) {
      const start = block.lastIndexOf(NEWLINE, rest - 1) + 1;
      // This line begins in an earlier block.
      if (start === 0 && offset > 0) break;
      const place = { descriptor, start: offset + start, length: rest - start };
      if (start < rest) yield [readLine(block.toString('utf8', start, rest)), place];
      rest = start - 1;
    }
    blockBytes = offset + rest === end ? blockBytes * 2 : BLOCK_BYTES;
    end = offset + rest;
  }
}

/** Opens the files written to since then, newest first. A rotation cannot take an open file from the reader. */
export const openTrail = ({ root, since = 0 }: { root: string; since?: number }): number[] =>
  listFiles(findAuditFolder(root), TRAIL_FILE)
    .filter((file) => (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= since)
    .flatMap((file) => unlessAbsent(() => openSync(file, 'r')) ?? [])
    .reverse();
