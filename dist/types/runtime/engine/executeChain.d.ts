import type { EngineSettings, HookContext, HookDefinition, HookResult } from '../../domain/HookDefinition';
/**
 * .what = runs the hooks on `ctx.event` as middleware, and gives their results; a hook's failure is one of them
 * .why = a number in place of the settings is the time limit, as in ai-hooks
 */
export declare const executeChain: (hooks: readonly HookDefinition[], ctx: HookContext, settings?: EngineSettings | number) => Promise<HookResult[]>;
