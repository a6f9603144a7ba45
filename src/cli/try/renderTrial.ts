import type { AgentEvent } from '../../domain/AgentEvent';
import type { Verdict } from '../../domain/BrainWire';
import { asPrintable } from '../../domain/text/asPrintable';
import type { Colour, Paint } from '../../hooks-sync/report/Paint';
import type { HookOutcome } from '../../runtime/fire/HookOutcome';

export interface Trial {
  brain: string;
  event: AgentEvent;
  verdict: Verdict;
  hooks: (Omit<HookOutcome, 'call'> & { verdict: 'blocked' | 'failed' | 'allowed' })[];
  notes: string[];
}

const COLOURS: Record<Trial['hooks'][number]['verdict'], Colour> = {
  blocked: 'red',
  failed: 'yellow',
  allowed: 'green',
};
const MOST_LINES = 20;

const quote = (label: string, text: string | null | undefined): string[] => {
  const lines = text?.trim() ? text.trim().split(/\r?\n/) : [];
  const shown =
    lines.length > MOST_LINES
      ? [...lines.slice(0, MOST_LINES), `… ${lines.length} lines in all, which --json shows`]
      : lines;
  return shown.map((line, index) => `    ${(index ? '' : label).padEnd(9)}${asPrintable(line)}`);
};

const describeResult = ({ event, verdict }: Trial): string => {
  if (event === 'Stop') return verdict.block ? 'the agent would go on' : 'the agent would stop';
  if (event === 'PreToolUse' || event === 'UserPromptSubmit') return verdict.block ? 'blocked' : 'allowed';
  return verdict.context
    ? `the model would read ${verdict.context.length} characters`
    : 'the model would read nothing';
};

export const renderTrial = ({ trial, paint }: { trial: Trial; paint: Paint }): string => {
  const hooks = trial.hooks.flatMap(
    ({ verdict, milliseconds = 0, name, author, block, failure, context, warning, message, output }) => {
      const isNew = ![block, context].includes(output?.trim());
      return [
        `${paint(COLOURS[verdict], verdict.padEnd(8))}${`${milliseconds} ms`.padStart(8)}  ${asPrintable(name)} ${paint('dim', asPrintable(`(${author})`))}`,
        ...quote('reason', block ?? failure),
        ...quote('context', context),
        ...quote('warning', warning),
        ...quote('message', message),
        ...quote('output', isNew ? output : null),
      ];
    },
  );
  return [
    ...(hooks.length > 0 ? hooks : ['no hook matches']),
    ...trial.notes.map((note) => `${paint('yellow', 'notice')} ${asPrintable(note)}`),
    '',
    `${trial.event} in ${trial.brain}: ${paint('bold', describeResult(trial))}`,
    '',
  ].join('\n');
};
