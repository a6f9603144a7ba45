import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findStateFolder } from './stateFolder';

/** A record is one run of one hook. It never holds what the agent typed, read or was asked. */
export interface LogRecord {
  /** It is in milliseconds since 1970, because formatting a date would load the time zones in each hook call. */
  time: number;
  brain: string;
  event: string;
  /** This is Claude Code's name for the tool, at an event that has one. */
  tool?: string;
  author: string;
  /** This is the declared command, or the handler's id. */
  hook: string;
  verdict: string;
  /** This is the rule by which a handler blocked or asked. */
  rule?: string;
  milliseconds: number;
}

/** The limit holds for each of the log's two files: the current one, and the one before. */
const MOST_BYTES = 512 * 1024;

const logFileOf = (root: string): string => join(findStateFolder(root), 'hooks.log');

/** A failure is ignored, because a full disk must not change a verdict. */
export const appendToLog = (root: string, records: LogRecord[]): void => {
  try {
    const file = logFileOf(root);
    const size = statSync(file, { throwIfNoEntry: false })?.size;
    if (size === undefined) mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    else if (size > MOST_BYTES) renameSync(file, `${file}.1`);
    appendFileSync(file, records.map((record) => `${JSON.stringify(record)}\n`).join(''), { mode: 0o600 });
  } catch {
    // The record is lost, and the next call tries again.
  }
};

/** Gives the oldest record first. A line that a crash cut short is left out. */
export const readLog = (root: string): LogRecord[] =>
  [`${logFileOf(root)}.1`, logFileOf(root)]
    .flatMap((file) => (existsSync(file) ? readFileSync(file, 'utf8').split('\n') : []))
    .flatMap((line) => {
      try {
        return JSON.parse(line) as LogRecord;
      } catch {
        return [];
      }
    });
