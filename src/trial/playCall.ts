import { reachOf } from '../adapters/reachOf';
import type { Agent } from '../domain/Agent';
import type { AgentCall, Verdict } from '../domain/AgentCall';
import { needsRuntime } from '../domain/AgentWire';
import { declarationAt } from '../domain/events';
import type { Decision } from '../domain/TestReport';
import type { Firing, HookOutcome } from '../runtime/Firing';
import { mergeOutcomes, warnOfLostContext } from '../runtime/mergeOutcomes';
import { runHooks } from '../runtime/runHooks';

export interface Played {
  verdict: Verdict;
  decision: Decision;
  outcomes: HookOutcome[];
  /** The answers that have no effect in this agent, each as a sentence. */
  ignored: string[];
}

/** Says why the agent never raises this call, or cannot act on the hooks' answer to it. */
export const gapOf = (agent: Agent, { payload }: AgentCall): { why: string; fires: boolean } | null => {
  const matcher = payload.tool_name ?? (payload.source === 'compact' ? 'compact' : '*');
  const declaration = declarationAt({ event: payload.hook_event_name, matcher });
  const { events, gap } = reachOf(agent, { ...declaration, command: '', timeout: 1 });
  return gap ? { why: `${agent.name} ${gap}`, fires: events.length > 0 } : null;
};

/** An agent that cannot ask refuses instead, but the hooks' decision is still a question. */
const decide = ({ payload }: AgentCall, verdict: Verdict, outcomes: HookOutcome[]): Decision => {
  const objects = outcomes.some(({ block }) => block);
  if (payload.hook_event_name === 'PostToolUse') return objects ? 'blocked' : 'allowed';
  if (!verdict.block && !verdict.ask) return 'allowed';
  return !objects && outcomes.some(({ ask }) => ask) ? 'asked' : 'blocked';
};

/** Runs the hooks of a made-up call. The firing is not live, so nothing is logged, saved or used up. */
export const playCall = async ({
  call,
  ...given
}: Pick<Firing, 'root' | 'hooks' | 'settings' | 'spawn'> & {
  agent: Agent;
  call: AgentCall;
}): Promise<Played> => {
  const firing = { ...given, raw: call.payload };
  const [event, calls] = [call.payload.hook_event_name, [call]];
  const outcomes = await runHooks({ firing, calls, withCommands: true });
  if (needsRuntime(firing.agent)) warnOfLostContext(firing, event, outcomes);
  const verdict = mergeOutcomes({ firing, event, calls, outcomes });
  // With failures and the hooks' own messages taken out, the warning holds only what the agent cannot honour.
  const answers = outcomes.map(({ failure: _failure, message: _message, warning, ...outcome }) => ({
    ...outcome,
    warning: outcome.isCommand && (warning ?? outcome.ignored),
  }));
  const { warning } = mergeOutcomes({ firing, event, calls, outcomes: answers });
  const ignored = warning?.split(/\n?rhachet-hooks: /).filter(Boolean) ?? [];
  return { verdict, decision: decide(call, verdict, outcomes), outcomes, ignored };
};
