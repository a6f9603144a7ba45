import { closeSync } from 'node:fs';
import { isRecord } from '../../domain/values';
import {
  type LinePlace,
  openTrail,
  readBackwards,
  readEntryAt,
  type StepEntry,
  type TrailEntry,
  type Unreadable,
} from './store/trail';
import { describeTurn } from './turn/describeTurn';
import { listTurnFiles, readNotes } from './turn/TurnNote';

export interface TimelineQuery {
  /** It is in milliseconds since 1970. */
  since?: number;
  /** It is a run id, or the start of one. */
  run?: string;
  blocked?: boolean;
  limit: number;
}

export interface Timeline {
  /** They come oldest first, and each is read when it is asked for. */
  entries: Iterable<TrailEntry>;
  count: number;
  /** The limit left out earlier entries that match. */
  hasMore: boolean;
  unreadable: Record<Unreadable, number>;
}

/** `after-message` takes any metadata, so nothing in it is sure to have the shape that a turn gives it. */
export const listIn = (entry: StepEntry, name: string): unknown[] => [entry.metadata[name] ?? []].flat();

const matches = (entry: TrailEntry, { since, run, blocked }: TimelineQuery): boolean =>
  (since === undefined || Date.parse(entry.timestamp) >= since) &&
  (run === undefined || String(entry.runId).startsWith(run)) &&
  (!blocked || (entry.kind === 'step' && listIn(entry, 'blocked').some(Boolean)));

/** A stored record is read again when it is printed. Only a turn under way stays in memory. */
type Found = { time: number } & (LinePlace | { entry: TrailEntry });

const listRunningTurns = (root: string): TrailEntry[] =>
  listTurnFiles(root).flatMap((file) => {
    const step = describeTurn({ notes: readNotes(file), end: 'running' });
    return step ? { kind: 'step' as const, ...step } : [];
  });

/** Gives entries newest first, with one more than the limit where there is one. */
const findEntries = (
  query: TimelineQuery & { root: string },
  descriptors: number[],
): [Found[], Timeline['unreadable']] => {
  const found: Found[] = [];
  const unreadable = { damaged: 0, newer: 0 };
  // A turn is stored after its commands' own lines, in the same file or the next, so reading backwards meets it first.
  let [listed, listedInNextFile] = [new Set<string>(), new Set<string>()];
  const isWanted = (entry: TrailEntry): boolean => {
    if (!matches(entry, query)) return false;
    const key = `${entry.runId} ${entry.timestamp}`;
    if (entry.kind === 'shell') return !listed.has(key) && !listedInNextFile.has(key);
    for (const { timestamp } of listIn(entry, 'commands').filter(isRecord))
      listed.add(`${entry.runId} ${timestamp}`);
    return true;
  };

  for (const entry of listRunningTurns(query.root).filter(isWanted))
    found.push({ time: Date.parse(entry.timestamp), entry });
  for (const descriptor of descriptors) {
    for (const [entry, { start, length }] of readBackwards(descriptor)) {
      if (found.length > query.limit) return [found, unreadable];
      if (typeof entry === 'string') unreadable[entry] += 1;
      else if (isWanted(entry)) found.push({ time: Date.parse(entry.timestamp), descriptor, start, length });
    }
    [listed, listedInNextFile] = [new Set(), listed];
  }
  return [found, unreadable];
};

function* readFound(found: Found[], descriptors: number[]): Generator<TrailEntry> {
  try {
    for (const item of found) {
      const entry = 'entry' in item ? item.entry : readEntryAt(item);
      if (typeof entry !== 'string') yield entry;
    }
  } finally {
    for (const descriptor of descriptors) closeSync(descriptor);
  }
}

export const readTimeline = (query: TimelineQuery & { root: string }): Timeline => {
  const descriptors = openTrail(query);
  const [found, unreadable] = findEntries(query, descriptors);
  const hasMore = found.splice(query.limit).length > 0;
  found.reverse().sort((a, b) => a.time - b.time);
  return { entries: readFound(found, descriptors), count: found.length, hasMore, unreadable };
};
