import { isRecord } from '../domain/values';
import { readTrail, type StepEntry, type TrailEntry, type Unreadable } from './store/trail';
import { describeTurn } from './turn/describeTurn';
import { listTurnFiles, readNotes } from './turn/TurnNote';

export interface TimelineQuery {
  /** milliseconds since 1970 */
  since?: number;
  /** a run id, or its start */
  run?: string;
  blocked?: boolean;
  limit: number;
}

export interface Timeline {
  /** oldest first */
  entries: TrailEntry[];
  /** whether the limit left out earlier entries that match */
  hasMore: boolean;
  unreadable: Record<Unreadable, number>;
}

/** `after-message` takes any metadata, so nothing in it is sure to have the shape that a turn gives it */
export const listIn = (entry: StepEntry, name: string): unknown[] => [entry.metadata[name] ?? []].flat();

const matches = (entry: TrailEntry, { since, run, blocked }: TimelineQuery): boolean =>
  (since === undefined || Date.parse(entry.timestamp) >= since) &&
  (run === undefined || String(entry.runId).startsWith(run)) &&
  (!blocked || (entry.kind === 'step' && listIn(entry, 'blocked').some(Boolean)));

/** the turns that have not ended, then the trail from its newest line */
function* readEntries(input: { root: string; since?: number }): Generator<TrailEntry | Unreadable> {
  for (const file of listTurnFiles(input.root)) {
    const step = describeTurn({ notes: readNotes(file), end: 'running' });
    if (step) yield { kind: 'step', ...step };
  }
  yield* readTrail(input);
}

export const readTimeline = (query: TimelineQuery & { root: string }): Timeline => {
  const entries: TrailEntry[] = [];
  const unreadable = { damaged: 0, newer: 0 };
  // a turn is stored after its commands, so reading backwards meets it first
  const listedInTurns = new Set<string>();
  for (const entry of readEntries(query)) {
    if (typeof entry === 'string') unreadable[entry] += 1;
    else if (matches(entry, query)) {
      if (entry.kind === 'shell' && listedInTurns.has(`${entry.runId} ${entry.timestamp}`)) continue;
      if (entry.kind === 'step')
        for (const { timestamp } of listIn(entry, 'commands').filter(isRecord))
          listedInTurns.add(`${entry.runId} ${timestamp}`);
      if (entries.push(entry) > query.limit) break;
    }
  }
  const shown = entries.slice(0, query.limit).reverse();
  shown.sort((a, b) => Date.parse(a.timestamp) - Date.parse(b.timestamp));
  return { entries: shown, hasMore: entries.length > query.limit, unreadable };
};
