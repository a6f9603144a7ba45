import { type EngineSettings, type HookContext, type HookDefinition, type HookResult } from '../../domain/HookDefinition';
export type FullSettings = Required<Omit<EngineSettings, 'telemetry'>>;
export declare const withDefaults: (settings: EngineSettings) => FullSettings;
/** One hook, on one event. */
export interface Step {
    hook: HookDefinition;
    ctx: HookContext;
    /** The same hook's steps on more specific events. If one of them runs, this one does not. */
    supersededBy?: Step[];
}
/** A handler in plain JavaScript can push anything. */
export declare const isBlock: (result: HookResult | undefined) => boolean;
/**
 * .what = runs the steps as middleware, by priority; their contexts share `results`
 * .why = a hook that does not call `next` ends only its own event's steps, so it cannot switch off another event's guard
 */
export declare const runChain: (input: {
    steps: Step[];
    results: HookResult[];
}, settings: FullSettings) => Promise<HookResult[]>;
/**
 * .what = runs the hooks on `ctx.event` as middleware, and gives their results; a hook's failure is one of them
 * .why = a number in place of the settings is the time limit, as in ai-hooks
 */
export declare const executeChain: (hooks: readonly HookDefinition[], ctx: HookContext, settings?: EngineSettings | number) => Promise<HookResult[]>;
