import { authorOfBuiltinRole } from '../domain/author';
import type { Agent } from '../domain/BrainAdapter';
import type { AgentCall, Verdict } from '../domain/BrainWire';
import { messageOf } from '../domain/errors';
import type { AgentEvent } from '../domain/events';
import { once } from '../domain/values';
import type { Firing, HookOutcome } from './Firing';
import { mergeOutcomes } from './mergeOutcomes';
import { findRuntimeRoot, readLockedHooks, readSettings } from './readProject';
import { runHooks } from './runHooks';
import { addKeptContext, keepContext, limitContinuations } from './sessionState';

export interface Fired {
  verdict: Verdict;
  outcomes: HookOutcome[];
}

const judge = async (input: { firing: Firing; event: AgentEvent; calls: AgentCall[] }): Promise<Fired> => {
  const { firing, event, calls } = input;
  const { root, adapter } = firing;
  const [first] = calls;
  let outcomes: HookOutcome[] = [];
  const run = async (): Promise<Verdict> => {
    outcomes = await runHooks({ firing, calls, withCommands: !adapter.runsCommandsItself });
    return mergeOutcomes({ firing, event, outcomes });
  };
  if (!first) return { verdict: await run(), outcomes };

  const session = { root, id: `${adapter.id}-${first.payload.session_id}` };
  if (event === 'Stop')
    return { verdict: await limitContinuations({ session, payload: first.payload, run }), outcomes };
  const late = adapter.lateContext;
  let verdict = await (event === late?.at ? keepContext({ session, isAwaited: late.isAwaited, run }) : run());
  if (verdict.block && authorOfBuiltinRole('auditor') in firing.hooks)
    await (await import('./handlers/auditRefusal')).auditRefusal({
      firing,
      calls,
      outcomes,
      reason: verdict.block,
    });
  if (late?.via.includes(event)) verdict = await addKeptContext(session, verdict);
  return { verdict, outcomes };
};

/**
 * .what = runs the hooks of one native call, and gives a verdict that the agent can honour
 * .why = it never throws: an agent would read a crash in its own way, some as a refusal and some as nothing
 */
export const fireEvent = async (input: {
  adapter: Agent;
  event: AgentEvent;
  readRaw: () => Record<string, unknown>;
  cwd: string;
  ownsProcess: boolean;
}): Promise<Fired> => {
  const { adapter, event, cwd, ownsProcess } = input;
  const findRoot = once(() => findRuntimeRoot(cwd));
  const settings = once(() => readSettings(findRoot));
  let fired: Fired;
  try {
    const raw = input.readRaw();
    const root = findRoot();
    const firing = { root, adapter, hooks: readLockedHooks(root), settings, raw, ownsProcess };
    fired = await judge({ firing, event, calls: adapter.wire.decode({ event, raw, cwd }) });
  } catch (error) {
    const outcomes = [{ author: 'rhachet-hooks', name: 'run', failure: `no hook ran: ${messageOf(error)}` }];
    fired = { verdict: mergeOutcomes({ firing: { adapter, settings }, event, outcomes }), outcomes };
  }
  return adapter.capabilities.contextEvents.includes(event)
    ? fired
    : { ...fired, verdict: { ...fired.verdict, context: null } };
};
