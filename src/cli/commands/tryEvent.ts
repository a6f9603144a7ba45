import { claudeCode, findAgent } from '../../adapters/registry';
import type { Verdict } from '../../domain/AgentCall';
import { needsRuntime } from '../../domain/AgentWire';
import { isHandler } from '../../domain/DeclaredRole';
import { InputError } from '../../domain/errors';
import type { AgentEvent } from '../../domain/events';
import { DECISIONS, type Decision } from '../../domain/TestReport';
import { refuseEmpty } from '../../project/refuseEmpty';
import { describeUnbound, describeUnplayed } from '../../report/terminal/renderTests';
import { describeNotice } from '../../report/wording';
import { isAuditHandler } from '../../roles/builtinRoles';
import { type HookOutcome, type HookVerdict, verdictOf } from '../../runtime/Firing';
import { ownCommand } from '../../support/launcher';
import { type Colour, choosePaint, type Paint } from '../../support/paint';
import { print, printError, whenPrinted } from '../../support/print';
import { asPrintable, formatJson } from '../../support/text';
import { makeCall } from '../../trial/makeCall';
import { openStage } from '../../trial/openStage';
import { gapOf, playCall } from '../../trial/playCall';
import { readTried } from '../../trial/readTried';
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

/** A question also counts as blocked, since the action does not go on by itself. */
const describeMiss = ({ hooks }: Trial, actual: Decision, expected: string): string | null => {
  const failed = hooks.find((hook) => hook.verdict === 'failed');
  if (failed) return `the hook \`${failed.name}\` failed, so the verdict proves nothing`;
  const isMet = actual === expected || (actual === 'asked' && expected === 'blocked');
  return isMet ? null : `expected ${expected}, but it was ${actual}`;
};

export const command: Command = async (args) => {
  const { flags, words } = parseFlags({
    args,
    flags: { ...SHARED_FLAGS, brain: 'text', after: 'switch', expect: 'text' },
    takesWords: true,
  });
  const { expect } = flags;
  if (expect !== undefined && !DECISIONS.includes(expect as Decision))
    throw new InputError(`--expect takes blocked, asked or allowed, not "${expect}"`);
  const { project, unbound, drift } = await readTried({
    ...flags,
    brains: flags.brain ? [flags.brain] : flags.brains,
  });
  await refuseEmpty(project);
  const stage = await openStage(project);
  const agent = flags.brain ? findAgent(flags.brain) : (stage.agents[0] ?? claudeCode);
  const { root, settings } = project;
  const call = makeCall({ words, isAfter: flags.after ?? false, cwd: root });
  const event = call.payload.hook_event_name;

  const gap = gapOf(agent, call);
  const hooks = gap && !gap.fires ? {} : stage.hooksIn(agent);
  const { verdict, decision, outcomes, ignored } = await playCall({ root, settings, agent, hooks, call });
  const limit = agent.events[event]?.contextLimit ?? Number.POSITIVE_INFINITY;
  // An agent that runs the commands itself has that limit for each one.
  const texts = !needsRuntime(agent) ? outcomes : [{ name: 'all hooks together', ...verdict }];
  const isAudited = project.roles.some(
    ({ source, hooks }) => source.kind === 'builtin' && hooks.filter(isHandler).some(isAuditHandler),
  );
  const trial: Trial = {
    brain: agent.id,
    event,
    verdict,
    hooks: outcomes.map((outcome) => {
      const { call: _call, isCommand: _isCommand, ...shown } = outcome;
      return { verdict: verdictOf(outcome), ...shown };
    }),
    notes: [
      ...(gap ? [gap.why] : []),
      ...(event === 'SessionStart' && isAudited
        ? [
            'the auditor also briefs the agent here, but is not played, as a made-up event does not belong in its trail',
          ]
        : []),
      ...describeUnbound(unbound.map(({ slug }) => slug)),
      ...ignored.filter((text) => !outcomes.some(({ warning }) => warning === text)),
      ...stage.faults.map(describeNotice),
      ...stage.listUnplayed(({ moment }) => (moment ?? event) === event).map(describeUnplayed),
      ...texts
        .filter(({ context }) => Buffer.byteLength(context ?? '') > limit)
        .map(
          ({ name }) =>
            `the context of ${name} is over ${agent.name}'s limit of ${limit} bytes, so the model gets its start, and the name of a file with the rest`,
        ),
      ...(drift.length > 0
        ? [`these are the hooks as declared; the agent runs them so only after \`${ownCommand()} sync\``]
        : []),
    ],
  };
  print(flags.json ? formatJson(trial) : renderTrial({ trial, paint: choosePaint() }));
  const miss = expect && describeMiss(trial, decision, expect);
  if (miss) printError(`rhachet-hooks: ${asPrintable(miss)}\n`);
  await whenPrinted();
  // A handler may have left a timer or a socket.
  return process.exit(miss ? 1 : 0);
};
