import type { HookEventOf, HookEventType, HookPhase } from './HookEvent';
import type { FailMode } from './Settings';
export interface HookResult {
    blocked?: boolean;
    /** Together with `blocked`, it has the user asked instead, where the agent can ask. */
    ask?: boolean;
    /** The agent is told this when the action is blocked. */
    reason?: string;
    /** `log` shows this name for the rule that blocked. It must hold nothing of the call itself. */
    rule?: string;
    /**
     * Before a tool runs, these values replace keys of its input. The names are Claude Code's, such as `{
     * command }`.
     */
    input?: Record<string, unknown>;
    /** The model reads this text, where the agent takes any at this event. */
    context?: string;
    /** The user sees this line, where the agent shows any. */
    message?: string;
    /** Under `failMode: 'open'`, this tells the user which hook failed and how. */
    warning?: string;
    /** This is what a failed hook threw, or its `HookTimeoutError`. */
    error?: unknown;
    data?: Record<string, unknown>;
}
/** Describes the agent that raised the event. */
export interface ToolInfo {
    name: string;
    version?: string;
}
export interface HookContext<T extends HookEventType = HookEventType> {
    event: HookEventOf<T>;
    tool: ToolInfo;
    /** This is the project's root. */
    cwd: string;
    /** The hooks of one chain share it. */
    state: Map<string, unknown>;
    results: HookResult[];
    startedAt: number;
}
export type HookHandler<T extends HookEventType = HookEventType> = (ctx: HookContext<T>, next: () => Promise<void>) => void | Promise<void>;
/**
 * This is a hook written as a function. Its members are methods, so that a hook on one event fits a list of
 * hooks on any.
 */
export interface HookDefinition<T extends HookEventType = HookEventType> {
    id: string;
    name: string;
    description?: string;
    events: T[];
    phase: HookPhase;
    /** A lower priority runs first. The default is 100. */
    priority?: number;
    enabled?: boolean;
    filter?(event: HookEventOf<T>): boolean;
    handler(ctx: HookContext<T>, next: () => Promise<void>): void | Promise<void>;
}
/** The levels run from quietest to loudest. */
export declare const LOG_LEVELS: readonly ['silent', 'error', 'warn', 'info', 'debug'];
export type LogLevel = (typeof LOG_LEVELS)[number];
export interface EngineSettings {
    /** Each hook gets this many milliseconds, not counting the hooks after it. */
    hookTimeout?: number;
    logLevel?: LogLevel;
    failMode?: FailMode;
    cwd?: string;
    /** A config written for ai-hooks may have this. It is ignored, and nothing is ever sent. */
    telemetry?: boolean;
}
export interface HooksConfig {
    hooks?: HookDefinition[];
    extends?: HooksConfig[];
    settings?: EngineSettings;
    /** A config written for ai-hooks may have this. It is ignored, since the `brains` setting chooses the agents. */
    adapters?: unknown[];
}
/** This is a config with its `extends` folded in. */
export interface FlatConfig {
    hooks: HookDefinition[];
    settings: EngineSettings;
}
/** Names a hook that was given no id. The name is the same on every run, so several hooks can share it. */
export declare const defaultIdOf: (events: readonly HookEventType[]) => string;
export declare const hasOwnId: (hook: HookDefinition) => boolean;
/** Keeps each hook once. A later one takes the place of an earlier one with its id. */
export declare const dedupeHooks: (hooks: readonly HookDefinition[]) => HookDefinition[];
/** Presets come first, so the config's own hooks and settings override theirs. */
export declare const flattenConfig: (config: HooksConfig) => FlatConfig;
