import { readTimeline, type Timeline } from '../../builtins/auditor/readTimeline';
import { readOpenFollowUps } from '../../builtins/auditor/store/followUps';
import { InputError } from '../../domain/errors';
import { findProjectRoot } from '../../project/findProject';
import { formatTime } from '../../support/formatTime';
import { ownCommand } from '../../support/launcher';
import { print, printError, whenPrinted } from '../../support/print';
import { asPrintableLines, countOf, formatJson } from '../../support/text';
import { type Command, parseFlags, parseLimit } from '../parseFlags';
import { renderEntry } from '../renderTrailEntry';

const AGE = /^(\d+(?:\.\d+)?) ?(s|sec|second|m|min|minute|h|hour|d|day|w|week)s?(?: ago)?$/;
const SECONDS_IN: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };

/** Reads an age such as `2h`, or a date and time, which is local unless it names a zone. */
const parseSince = (text: string): number => {
  const since = text.trim();
  const [, count, unit = ''] = (/ms$/i.test(since) ? null : AGE.exec(since.toLowerCase())) ?? [];
  const seconds = SECONDS_IN[unit.charAt(0)];
  if (seconds) return Date.now() - Number(count) * seconds * 1000;
  // Date reads a bare date as UTC, while the timeline shows local time.
  const time = /^\d{4}-\d\d-\d\d/.test(since)
    ? Date.parse(since.length === 10 ? `${since}T00:00` : since)
    : Number.NaN;
  if (!Number.isNaN(time)) return time;
  throw new InputError(`--since ${text} is neither an age nor a date`, {
    fix: 'write it as 30m, 2h, 7d, 2026-03-01 or 2026-03-01T09:30',
  });
};

const DEFAULT_LIMIT = 20;
const FLAGS = {
  since: 'text',
  run: 'text',
  blocked: 'switch',
  limit: 'text',
  'follow-ups': 'switch',
  json: 'switch',
  cwd: 'text',
} as const;

const showFollowUps = (root: string, json?: boolean): void => {
  const followUps = readOpenFollowUps(root).map(({ ids, title, timestamp }) => ({
    id: ids[0],
    title,
    timestamp,
  }));
  if (json) print(formatJson({ followUps }));
  else if (followUps.length === 0) print('no follow-up is open\n');
  else
    print(
      asPrintableLines(
        followUps.map(({ id, title, timestamp }) => `${id}  ${formatTime(timestamp)}  ${title}`),
      ),
    );
};

const BATCH_LENGTH = 2 ** 16;

/** Waits for a slow reader, such as a pager, so that the output never piles up in memory. */
const printEach = async <T>(items: Iterable<T>, render: (item: T) => string): Promise<void> => {
  let batch = '';
  for (const item of items) {
    batch += render(item);
    if (batch.length < BATCH_LENGTH) continue;
    print(batch);
    batch = '';
    await whenPrinted();
  }
  print(batch);
};

/** Prints, piece by piece, the same text as one `formatJson` of the whole would give. */
const showJson = async ({ entries, count, hasMore, unreadable }: Timeline): Promise<void> => {
  const [start, end] = formatJson({ records: [], hasMore, unreadable }).split(']');
  print(start ?? '');
  let comma = '';
  await printEach(entries, (entry) => {
    const text = `${comma}\n${formatJson(entry).trimEnd()}`.replaceAll('\n', '\n    ');
    comma = ',';
    return text;
  });
  print(`${count > 0 ? '\n  ' : ''}]${end}`);
};

const showTimeline = async (
  { entries, count, hasMore, unreadable }: Timeline,
  isFiltered: boolean,
): Promise<void> => {
  if (hasMore) print(`the latest ${countOf(count, 'record')}; --limit or --since shows earlier ones\n`);
  if (count > 0) await printEach(entries, (entry) => asPrintableLines(renderEntry(entry)));
  else if (isFiltered) print('no record matches\n');
  else
    print(
      `the audit trail is empty. If nothing records it yet, run: ${ownCommand()} init --roles auditor --hooks\n`,
    );
  if (unreadable.damaged > 0) printError(`warning: skipped ${countOf(unreadable.damaged, 'damaged line')}\n`);
  if (unreadable.newer > 0)
    printError(
      `warning: skipped ${countOf(unreadable.newer, 'record')} of a newer format; upgrade rhachet-hooks\n`,
    );
};

export const command: Command = async (args) => {
  const { flags } = parseFlags({ args, flags: FLAGS });
  const { since, run, blocked, limit, json } = flags;
  const root = findProjectRoot({ cwd: flags.cwd ?? process.cwd() });
  const isFiltered = Boolean(since || run || blocked);
  if (flags['follow-ups']) {
    if (isFiltered || limit)
      throw new InputError('--follow-ups lists all that are open, and takes no filter', {
        fix: 'use it alone, or with --json',
      });
    showFollowUps(root, json);
    return 0;
  }
  const timeline = readTimeline({
    root,
    since: since ? parseSince(since) : undefined,
    run,
    blocked,
    limit: parseLimit(limit ?? (isFiltered ? 'all' : String(DEFAULT_LIMIT))),
  });
  await (json ? showJson(timeline) : showTimeline(timeline, isFiltered));
  return 0;
};
