import type { AgentCall } from '../../domain/AgentCall';
import type { EngineSettings, HookDefinition, HookResult, ToolInfo } from '../../domain/HookDefinition';
import type { HookEvent } from '../../domain/HookEvent';
import { isRecord } from '../../domain/values';
import { HookEngine } from '../engine/HookEngine';
import type { HookOutcome } from '../Firing';
import { joinTexts } from '../mergeOutcomes';
import type { Shield } from './shieldProcess';

export interface AuthoredHook {
  author: string;
  hook: HookDefinition;
}

const addResult = (outcome: HookOutcome, result: HookResult | undefined): void => {
  const add = (key: 'block' | 'ask' | 'context' | 'message' | 'warning', text: unknown): void => {
    outcome[key] = joinTexts([outcome[key], text ? String(text) : null]) ?? undefined;
  };
  if (result?.blocked)
    add(result.ask ? 'ask' : 'block', result.reason || `the hook "${outcome.name}" refused it`);
  if (result?.blocked && result.rule) outcome.rule = String(result.rule).slice(0, 200);
  add('context', result?.context);
  add('message', result?.message);
  add('warning', result?.warning);
  if (isRecord(result) && 'error' in result) outcome.hasThrown = true;
  if (isRecord(result?.input)) outcome.rewrite = { ...outcome.rewrite, ...result.input };
};

/** Runs one call's chain, and credits each result, printed line and millisecond to the hook that had control. */
export const runTraced = async (input: {
  hooks: AuthoredHook[];
  call: AgentCall;
  events: HookEvent[];
  tool: ToolInfo;
  settings: EngineSettings;
  shield: Shield | null;
}): Promise<HookOutcome[]> => {
  const { call } = input;
  const outcomes: HookOutcome[] = [];
  let current: HookOutcome = { author: 'rhachet-hooks', name: 'filters', call };
  let seen = 0;
  let since = Date.now();
  const handOver = (results: HookResult[], next: HookOutcome): void => {
    const { output = '', strays = [] } = input.shield?.take() ?? {};
    const fresh = [
      ...results.slice(seen),
      ...strays.map((stray) => ({ warning: `a hook left an error behind: ${stray}` })),
    ];
    for (const result of fresh) addResult(current, result);
    current.output = (current.output ?? '') + output;
    current.milliseconds = (current.milliseconds ?? 0) + Date.now() - since;
    if ((fresh.length > 0 || output) && !outcomes.includes(current)) outcomes.push(current);
    [current, seen, since] = [next, results.length, Date.now()];
  };

  const hooks = input.hooks.map(
    ({ author, hook }): HookDefinition => ({
      ...hook,
      handler: (ctx, next) => {
        const own: HookOutcome = { author, name: hook.id, call };
        handOver(ctx.results, own);
        outcomes.push(own);
        return hook.handler(ctx, () => next().then(() => handOver(ctx.results, own)));
      },
    }),
  );
  handOver(
    await new HookEngine({ hooks, settings: input.settings }).emitAll(input.events, input.tool),
    current,
  );
  return outcomes;
};
