import type { EngineSettings, HookContext, HookDefinition, HookResult } from '../../domain/HookDefinition';
import { runChain } from './runChain';
import { withDefaults } from './withDefaults';

/**
 * .what = runs the hooks on `ctx.event` as middleware, and gives their results; a hook's failure is one of them
 * .why = a number in place of the settings is the time limit, as in ai-hooks
 */
export const executeChain = (
  hooks: readonly HookDefinition[],
  ctx: HookContext,
  settings: EngineSettings | number = {},
): Promise<HookResult[]> =>
  runChain(
    { steps: hooks.map((hook) => ({ hook, ctx })), results: ctx.results },
    withDefaults(typeof settings === 'number' ? { hookTimeout: settings } : settings),
  );
