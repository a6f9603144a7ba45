import { reachOf } from '../../adapters/reachOf';
import { findAgent } from '../../adapters/registry';
import type { Agent } from '../../domain/Agent';
import type { AgentCall, Verdict } from '../../domain/AgentCall';
import { needsRuntime } from '../../domain/AgentWire';
import { type HooksByAuthor, isCommand } from '../../domain/DeclaredRole';
import { InputError } from '../../domain/errors';
import { type AgentEvent, declarationAt } from '../../domain/events';
import { planSync } from '../../hooks-sync/planSync';
import { type Survey, toSurvey } from '../../hooks-sync/survey';
import { readFolder } from '../../project/readProject';
import { refuseWithoutRole } from '../../project/refuseEmpty';
import { isAuditHandler } from '../../roles/builtinRoles';
import { type HookOutcome, type HookVerdict, verdictOf } from '../../runtime/Firing';
import { mergeOutcomes } from '../../runtime/mergeOutcomes';
import { runHooks } from '../../runtime/runHooks';
import { type Colour, choosePaint, type Paint } from '../../support/paint';
import { print, printError, whenPrinted } from '../../support/print';
import { asPrintable, formatJson } from '../../support/text';
import { makeCall } from '../../trial/makeCall';
import { type Command, parseFlags, SHARED_FLAGS } from '../parseFlags';

interface Trial {
  brain: string;
  event: AgentEvent;
  verdict: Verdict;
  hooks: (Omit<HookOutcome, 'call' | 'isCommand'> & { verdict: HookVerdict })[];
  notes: string[];
}

const COLOURS: Record<Trial['hooks'][number]['verdict'], Colour> = {
  blocked: 'red',
  asked: 'yellow',
  failed: 'yellow',
  rewrote: 'cyan',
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
  if (verdict.ask) return 'the user would be asked';
  if (verdict.input) return `allowed, with the input ${asPrintable(JSON.stringify(verdict.input))}`;
  if (event === 'PreToolUse' || event === 'UserPromptSubmit') return verdict.block ? 'blocked' : 'allowed';
  return verdict.context
    ? `the model would read ${verdict.context.length} characters`
    : 'the model would read nothing';
};

const renderTrial = ({ trial, paint }: { trial: Trial; paint: Paint }): string => {
  const hooks = trial.hooks.flatMap(
    ({ verdict, milliseconds = 0, name, author, block, ask, failure, context, warning, message, output }) => {
      const isNew = ![block, context].includes(output?.trim());
      return [
        `${paint(COLOURS[verdict], verdict.padEnd(8))}${`${milliseconds} ms`.padStart(8)}  ${asPrintable(name)} ${paint('dim', asPrintable(`(${author})`))}`,
        ...quote('reason', block ?? ask ?? failure),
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

/**
 * Gives the hooks as declared, synced or not. The auditor is left out, as a made-up event does not belong in
 * its trail.
 */
const hooksToTry = ({ roles }: Survey): HooksByAuthor =>
  Object.fromEntries(
    roles.map(({ author, source, hooks }) => [
      author,
      hooks.filter((hook) => isCommand(hook) || source.kind !== 'builtin' || !isAuditHandler(hook)),
    ]),
  );

/** Says why the agent would never raise this call, where that is so. */
const gapOf = (adapter: Agent, { payload }: AgentCall): string | undefined => {
  const matcher = payload.tool_name ?? (payload.source === 'compact' ? 'compact' : '*');
  const declaration = declarationAt({ event: payload.hook_event_name, matcher });
  const reach = reachOf(adapter, { ...declaration, command: '', timeout: 1 });
  return reach.events.length === 0 ? `${adapter.name} ${reach.gap}` : undefined;
};

/** A question counts as blocked, since the action does not go on by itself. */
const describeMiss = ({ verdict, hooks }: Trial, expected: string): string | null => {
  const failed = hooks.find((hook) => hook.verdict === 'failed');
  if (failed) return `the hook \`${failed.name}\` failed, so the verdict proves nothing`;
  const actual = verdict.block || verdict.ask ? 'blocked' : 'allowed';
  return actual === expected ? null : `expected ${expected}, but it was ${actual}`;
};

export const command: Command = async (args) => {
  const { flags, words } = parseFlags({
    args,
    flags: { ...SHARED_FLAGS, brain: 'text', after: 'switch', expect: 'text' },
    takesWords: true,
  });
  const { expect } = flags;
  if (expect !== undefined && expect !== 'blocked' && expect !== 'allowed')
    throw new InputError(`--expect takes blocked or allowed, not "${expect}"`);
  const survey = await toSurvey(
    await readFolder({ ...flags, brains: flags.brain ? [flags.brain] : flags.brains }),
  );
  await refuseWithoutRole(survey);
  const adapter = survey.agents[0] ?? findAgent(flags.brain ?? 'claudecode');
  const call = makeCall({ words, isAfter: flags.after ?? false, cwd: survey.root });
  const event = call.payload.hook_event_name;

  const { root, settings } = survey;
  const firing = { root, agent: adapter, hooks: hooksToTry(survey), settings, raw: call.payload };
  const gap = gapOf(adapter, call);
  const outcomes = gap ? [] : await runHooks({ firing, calls: [call], withCommands: true });
  const verdict = mergeOutcomes({ firing, event, calls: [call], outcomes });
  const limit = adapter.events[event]?.contextLimit ?? Number.POSITIVE_INFINITY;
  // An agent that runs the commands itself has that limit for each one.
  const texts = !needsRuntime(adapter) ? outcomes : [{ name: 'all hooks together', ...verdict }];
  const trial: Trial = {
    brain: adapter.id,
    event,
    verdict,
    hooks: outcomes.map((outcome) => {
      const { call: _call, isCommand: _isCommand, ...shown } = outcome;
      return { verdict: verdictOf(outcome), ...shown };
    }),
    notes: [
      ...(gap ? [gap] : []),
      ...texts
        .filter(({ context }) => Buffer.byteLength(context ?? '') > limit)
        .map(
          ({ name }) =>
            `the context of ${name} is over ${adapter.name}'s limit of ${limit} bytes, so the model gets its start, and the name of a file with the rest`,
        ),
      ...(planSync(survey).changes.length > 0
        ? ['these are the hooks as declared; the agent runs them so only after `rhachet-hooks sync`']
        : []),
    ],
  };
  print(flags.json ? formatJson(trial) : renderTrial({ trial, paint: choosePaint() }));
  const miss = expect && describeMiss(trial, expect);
  if (miss) printError(`rhachet-hooks: ${asPrintable(miss)}\n`);
  await whenPrinted();
  // A handler may have left a timer or a socket.
  return process.exit(miss ? 1 : 0);
};
