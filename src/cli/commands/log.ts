import { findAgent } from '../../adapters/registry';
import { findProjectRoot } from '../../project/findProject';
import { formatTime } from '../../support/formatTime';
import { readLog } from '../../support/hookLog';
import { print } from '../../support/print';
import { asPrintableLines, countOf, formatJson } from '../../support/text';
import { type Command, parseFlags, parseLimit } from '../parseFlags';

const DEFAULT_LIMIT = '40';

export const command: Command = async (args) => {
  const { flags } = parseFlags({
    args,
    flags: { brain: 'text', limit: 'text', json: 'switch', cwd: 'text' },
  });
  const limit = parseLimit(flags.limit ?? DEFAULT_LIMIT);
  const brain = flags.brain && findAgent(flags.brain).id;
  const all = readLog(findProjectRoot({ cwd: flags.cwd ?? '.' })).filter(
    (record) => !brain || record.brain === brain,
  );
  const records = all
    .slice(-limit)
    .map((record) => ({ ...record, time: new Date(record.time).toISOString() }));
  const hasMore = records.length < all.length;
  if (flags.json) {
    print(formatJson({ records, hasMore }));
    return 0;
  }
  const lines = records.map(
    ({ time, brain, event, tool, verdict, milliseconds, hook, author, rule }) =>
      `${formatTime(time)}  ${brain}  ${event}${tool ? ` ${tool}` : ''}  ${verdict}  ${milliseconds} ms  ${hook} (${author})${rule ? `: ${rule}` : ''}`,
  );
  if (hasMore) lines.unshift(`the latest ${countOf(records.length, 'run')}; --limit shows earlier ones`);
  if (lines.length === 0)
    lines.push(
      'the runtime has run no hook here; Claude Code runs role commands itself, and those are not logged',
    );
  print(asPrintableLines(lines));
  return 0;
};
