import { DoubtError } from '../../domain/errors';
import { findProjectRoot } from '../../domain/files/findProjectRoot';
import { print, printError } from '../../domain/files/print';
import { asPrintableLines } from '../../domain/text/asPrintable';
import { countOf } from '../../domain/text/countOf';
import { formatJson } from '../../domain/text/formatJson';
import { readTimeline, type Timeline } from '../../runtime/audit/readTimeline';
import { readOpenFollowUps } from '../../runtime/audit/store/followUps';
import { parseSince } from '../audit/parseSince';
import { formatTime, renderEntry } from '../audit/renderEntry';
import type { Command } from '../Command';
import { parseFlags } from '../parseFlags';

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

const parseLimit = (text: string): number => {
  if (text === 'all') return Number.POSITIVE_INFINITY;
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new DoubtError(`--limit ${text} is not a count`, { mend: 'give a number from 1 up, or "all"' });
};

const printLines = (lines: string[]): void => print(asPrintableLines(lines));

const showFollowUps = (root: string, json?: boolean): void => {
  const followUps = readOpenFollowUps(root).map(({ ids, title, timestamp }) => ({
    id: ids[0],
    title,
    timestamp,
  }));
  if (json) print(formatJson({ followUps }));
  else if (followUps.length === 0) print('no follow-up is open\n');
  else printLines(followUps.map(({ id, title, timestamp }) => `${id}  ${formatTime(timestamp)}  ${title}`));
};

const showTimeline = ({ entries, hasMore, unreadable }: Timeline, isFiltered: boolean): void => {
  if (hasMore)
    print(`the latest ${countOf(entries.length, 'record')}; --limit or --since shows earlier ones\n`);
  if (entries.length > 0) printLines(entries.flatMap(renderEntry));
  else if (isFiltered) print('no record matches\n');
  else print('the audit trail is empty; the role auditor fills it: see `rhachet-hooks audit --help`\n');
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
      throw new DoubtError('--follow-ups lists all that are open, and takes no filter', {
        mend: 'use it alone, or with --json',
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
  if (json)
    print(
      formatJson({ records: timeline.entries, hasMore: timeline.hasMore, unreadable: timeline.unreadable }),
    );
  else showTimeline(timeline, isFiltered);
  return 0;
};
