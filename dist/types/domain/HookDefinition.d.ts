import type { HookEventOf, HookEventType, HookPhase } from './HookEvent';
import type { FailMode } from './Settings';
export interface HookResult {
    blocked?: boolean;
    /** with `blocked`: the user is asked instead, where the agent can ask */
    ask?: boolean;
    /** told to the agent when `blocked` */
    reason?: string;
    /** before a tool: keys of its input with their new values, in Claude Code's names, such as `{ command }` */
    input?: Record<string, unknown>;
    /** text for the model to read, where the agent takes any at this event */
    context?: string;
    /** a line for the user, where the agent shows any */
    message?: string;
    /** for the user to see: under `failMode: 'open'`, which hook failed and how */
    warning?: string;
    /** what a failed hook threw, or its `HookTimeoutError` */
    error?: unknown;
    data?: Record<string, unknown>;
}
/** the agent that raised the event */
export interface ToolInfo {
    name: string;
    version?: string;
}
export interface HookContext<T extends HookEventType = HookEventType> {
    event: HookEventOf<T>;
    tool: ToolInfo;
    /** the project root */
    cwd: string;
    /** shared by the hooks of one chain */
    state: Map<string, unknown>;
    results: HookResult[];
    startedAt: number;
}
export type HookHandler<T extends HookEventType = HookEventType> = (ctx: HookContext<T>, next: () => Promise<void>) => void | Promise<void>;
/** a hook written as a function; methods, so that a hook on one event fits a list of hooks on any */
export interface HookDefinition<T extends HookEventType = HookEventType> {
    id: string;
    name: string;
    description?: string;
    events: T[];
    phase: HookPhase;
    /** lower runs first; 100 when absent */
    priority?: number;
    enabled?: boolean;
    filter?(event: HookEventOf<T>): boolean;
    handler(ctx: HookContext<T>, next: () => Promise<void>): void | Promise<void>;
}
/** from quietest to loudest */
export declare const LOG_LEVELS: readonly ['silent', 'error', 'warn', 'info', 'debug'];
export type LogLevel = (typeof LOG_LEVELS)[number];
export interface EngineSettings {
    /** milliseconds for each hook, not counting the hooks after it */
    hookTimeout?: number;
    logLevel?: LogLevel;
    failMode?: FailMode;
    cwd?: string;
    /** accepted from a config written for ai-hooks, and ignored: nothing is ever sent */
    telemetry?: boolean;
}
export interface HooksConfig {
    hooks?: HookDefinition[];
    extends?: HooksConfig[];
    settings?: EngineSettings;
    /** accepted from a config written for ai-hooks, and ignored: the `brains` setting chooses the agents */
    adapters?: unknown[];
}
/** a config with its `extends` folded in */
export interface FlatConfig {
    hooks: HookDefinition[];
    settings: EngineSettings;
}
/** the id of a hook that was given none; the same on every run, so it can be shared by several */
export declare const defaultIdOf: (events: readonly HookEventType[]) => string;
export declare const hasOwnId: (hook: HookDefinition) => boolean;
/** each hook once: a later one takes the place of an earlier one with its id */
export declare const dedupeHooks: (hooks: readonly HookDefinition[]) => HookDefinition[];
/** presets come first, so the config's own hooks and settings override theirs */
export declare const flattenConfig: (config: HooksConfig) => FlatConfig;
