import type { AgentCall, Verdict } from '../domain/AgentCall';
import type { AgentWire } from '../domain/AgentWire';
import { needsRuntime } from '../domain/AgentWire';
import { authorOfBuiltinRole, RUNTIME_AUTHOR } from '../domain/author';
import { isCommand, runsInBackground } from '../domain/DeclaredRole';
import { messageOf } from '../domain/errors';
import { type AgentEvent, EVENTS } from '../domain/events';
import type { RuntimeSettings } from '../domain/Lock';
import { appendToLog } from '../support/hookLog';
import { addKeptContext, keepContext, pointAtRest } from './context';
import { limitContinuations } from './continuations';
import { type Firing, type HookOutcome, verdictOf } from './Firing';
import { mergeOutcomes, warnOfLostContext } from './mergeOutcomes';
import { type Place, readLock } from './readProject';
import { runHooks } from './runHooks';
import { isFirstTime, sessionFileOf } from './sessionState';

export interface Fired {
  verdict: Verdict;
  outcomes: HookOutcome[];
}

/** A hook that fails does so at every call, and one warning a session is enough. */
const markRepeats = (firing: Firing, call: AgentCall, outcomes: HookOutcome[]): void => {
  if (!call.payload.session_id) return;
  for (const outcome of outcomes.filter(({ failure, warning }) => failure ?? warning)) {
    const key = JSON.stringify([outcome.author, outcome.name, outcome.warning]);
    outcome.isRepeat = !isFirstTime(sessionFileOf(firing, call, 'warned'), key);
  }
};

/** The key of a tool's input by which hooks and guards judge the call. */
const SUBJECT_KEYS = new Map([
  ['Bash', 'command'],
  ['Read', 'file_path'],
  ['Write', 'file_path'],
  ['Edit', 'file_path'],
]);

/** An agent that has changed its payload would otherwise pass every hook in silence. */
const warnOfUnreadPayload = ({ agent }: Firing, { payload }: AgentCall): HookOutcome[] => {
  const { hook_event_name: event, tool_name: tool, tool_input: input } = payload;
  const key = SUBJECT_KEYS.get(tool ?? '');
  if (event !== 'PreToolUse' || (tool && (!key || typeof input?.[key] === 'string'))) return [];
  const lack = tool ? `a ${tool} call with no ${key}` : 'a call with no name of a tool';
  const warning = `${agent.name} sent ${lack} that we can read, so the hooks cannot judge it. If this goes on, upgrade rhachet-hooks.`;
  return [{ author: RUNTIME_AUTHOR, name: 'payload', warning }];
};

const hasBackgroundHook = ({ hooks }: Firing): boolean =>
  Object.values(hooks).some((list) => list.some((hook) => isCommand(hook) && runsInBackground(hook)));

const judge = async (input: {
  firing: Firing;
  event: AgentEvent;
  calls: [AgentCall, ...AgentCall[]];
  failures: string[];
}): Promise<Fired> => {
  const { firing, event, calls } = input;
  const { agent } = firing;
  const [first] = calls;
  const { payload } = first;
  const fileOf = (topic: string): string => sessionFileOf(firing, first, topic);
  let outcomes: HookOutcome[] = [];
  const run = async (): Promise<Verdict> => {
    outcomes = [
      ...(await runHooks({ firing, calls, withCommands: needsRuntime(agent) })),
      ...calls.flatMap((call) => warnOfUnreadPayload(firing, call)),
      ...input.failures.map((failure) => ({ author: RUNTIME_AUTHOR, name: 'lock file', failure })),
    ];
    warnOfLostContext(firing, event, outcomes);
    markRepeats(firing, first, outcomes);
    return mergeOutcomes({ firing, event, calls, outcomes });
  };

  if (EVENTS[event].blocks === 'ending') {
    const file = fileOf(`${event}${payload.agent_id ?? ''}`);
    return { verdict: await limitContinuations({ file, payload, run }), outcomes };
  }
  const { late, context: takesContext, contextLimit: limit } = agent.events[event] ?? {};
  let verdict = await (late
    ? keepContext({ file: fileOf('context'), isAwaited: !late.isUnawaited, run })
    : run());
  if (verdict.block && authorOfBuiltinRole('auditor') in firing.hooks)
    await (await import('./handlers/runHandlers')).reportRefusal({
      firing,
      calls,
      outcomes,
      reason: verdict.block,
    });

  if (
    Object.values(agent.events).some((row) => row.late?.via.includes(event)) ||
    (takesContext && needsRuntime(agent) && hasBackgroundHook(firing))
  )
    verdict = await addKeptContext(fileOf('context'), verdict);
  const { context } = verdict;
  if (limit && context)
    verdict.context = pointAtRest({
      context,
      limit,
      file: `${fileOf(`text-${Date.now()}-${process.pid}`)}.txt`,
    });
  return { verdict, outcomes };
};

/**
 * .what = runs the hooks of one native call, and gives a verdict that the agent can honour
 * .why = it never throws: an agent would read a crash in its own way, some as a refusal and some as nothing
 */
export const fireEvent = async (input: {
  agent: AgentWire;
  event: AgentEvent;
  readRaw: () => Promise<Record<string, unknown>>;
  cwd: string;
  place: Place;
  /** The `failMode` that the entry states, which serves where the lock file cannot be read. */
  failMode?: RuntimeSettings['failMode'];
  isInPlugin?: true;
}): Promise<Fired> => {
  const { agent, event, cwd, place, isInPlugin } = input;
  const { root } = place;
  let settings: RuntimeSettings = { failMode: input.failMode };
  let fired: Fired = { verdict: { block: null, context: null, warning: null }, outcomes: [] };
  try {
    const { failures, ...locked } = readLock(place);
    settings = locked.settings;
    const raw = await input.readRaw();
    const [first, ...more] = agent.decode({ event, raw, cwd });
    const firing: Firing = { root, agent, ...locked, raw, isLive: true, isInPlugin };
    if (first) fired = await judge({ firing, event, calls: [first, ...more], failures });
  } catch (error) {
    const outcomes = [{ author: RUNTIME_AUTHOR, name: 'run', failure: `no hook ran: ${messageOf(error)}` }];
    fired = { verdict: mergeOutcomes({ firing: { agent, settings }, event, calls: [], outcomes }), outcomes };
  }

  const time = Date.now();
  const records = fired.outcomes.map((outcome) => ({
    time,
    brain: agent.id,
    event,
    tool: outcome.call?.payload.tool_name,
    author: outcome.author,
    hook: outcome.name.slice(0, 200),
    verdict: verdictOf(outcome),
    rule: outcome.rule,
    milliseconds: outcome.milliseconds ?? 0,
  }));
  if (records.length > 0) appendToLog(root, records);
  return agent.events[event]?.context ? fired : { ...fired, verdict: { ...fired.verdict, context: null } };
};
