import { type DeclaredSlot } from './events';
import type { HookEventType } from './HookEvent';
export declare const SECONDS_PER_UNIT: {
    readonly years: number;
    readonly months: number;
    readonly weeks: number;
    readonly days: 86400;
    readonly hours: 3600;
    readonly minutes: 60;
    readonly seconds: 1;
    readonly milliseconds: 0.001;
};
/** A duration is ISO 8601 text such as `PT30S`, or its parts such as `{ minutes: 1 }`. */
export type IsoDuration = string | {
    [Unit in keyof typeof SECONDS_PER_UNIT]?: number;
};
/** A hook may have these fields beside its command, timeout and filter. All but `except` are Claude Code's. */
export interface HookOptions {
    /** The hook runs only for a tool call that matches this permission rule, such as `Bash(git *)`. */
    if?: string;
    /** `command` is a program, which gets these arguments with no shell between. */
    args?: string[];
    shell?: 'bash' | 'powershell';
    /** It runs in the background, and so cannot block. */
    async?: boolean;
    /** It works as `async` does, but exit code 2 wakes the model. */
    asyncRewake?: boolean;
    /** It runs once a session. */
    once?: boolean;
    /** It says whether a crash or a timeout of this hook blocks. Without it, the `failMode` setting decides. */
    onFailure?: 'continue' | 'block';
    /** The spinner shows this while the hook runs. */
    statusMessage?: string;
    /** These agents do not run it. */
    except?: string[];
}
export type HookOption = keyof HookOptions;
export declare const HOOK_OPTIONS: HookOption[];
/** These options stand in an entry of Claude Code's settings, under the same names. */
export declare const ENTRY_OPTIONS: (keyof HookOptions)[];
export declare const RUN_OPTIONS: (keyof HookOptions)[];
type WithOptions = {
    [Key in HookOption]?: unknown;
};
/** Copies the options that are set. */
export declare const optionsOf: (hook: WithOptions, keys?: HookOption[]) => HookOptions;
/**
 * Tells apart hooks with one command that run differently, as `node` does with other `args`. For most it is
 * empty.
 */
export declare const variantOf: (hook: WithOptions) => string;
/** This is a valid declaration as plain data, which is cheap to cache and compare. */
export interface DeclaredCommand extends DeclaredSlot, HookOptions {
    command: string;
    /** It is in seconds, and absent where the event's default holds. */
    timeout?: number;
}
/** Gives the seconds that a command may take. */
export declare const timeoutOf: (hook: DeclaredCommand) => number;
/** rhachet and its suppliers know these lists only. */
export declare const isInRhachetList: ({ event }: DeclaredSlot) => boolean;
export declare const runsInBackground: (hook: HookOptions) => boolean;
export declare const isMeantFor: ({ except }: HookOptions, agent: {
    id: string;
    aliases?: string[];
}) => boolean;
/** A handler is a hook written as a function. Only its id and events are known here. */
export interface DeclaredHandler {
    handler: string;
    events: HookEventType[];
    /** These agents do not run it. */
    except?: string[];
    /** The role `permissions` denies what these rules match. */
    rules?: string[];
}
export type DeclaredHook = DeclaredCommand | DeclaredHandler;
export declare const isCommand: (hook: DeclaredHook) => hook is DeclaredCommand;
export declare const isHandler: (hook: DeclaredHook) => hook is DeclaredHandler;
/** Two declarations of one author are the same `BrainHook` where this is equal. */
export declare const identityOf: ({ event, command }: Pick<DeclaredCommand, 'event' | 'command'>) => string;
export type HooksByAuthor = Record<string, DeclaredHook[]>;
export type RoleSource = {
    kind: 'package';
    name: string;
    version: string;
    /** The path is absolute, with symlinks resolved. */
    folder: string;
    /** The package lives outside node_modules, as with `link:.`. */
    isLinked: boolean;
} | {
    kind: 'file' | 'config';
    path: string;
}
/** The role is a plugin, or a copy that `add` made. `path` is the file in it that has the hooks. */
 | {
    kind: 'folder';
    path: string;
} | {
    kind: 'builtin';
}
/** The role was not loaded, and is known only by what `sync` wrote for it. */
 | {
    kind: 'synced';
};
export interface DeclaredRole {
    author: string;
    slug: string;
    source: RoleSource;
    /** This is the role's own folder, from the project. */
    root?: string;
    hooks: DeclaredHook[];
    /** It counts the hooks that the `disable` setting took out of `hooks`. */
    disabled?: number;
    /** Each warning names something that the role declares to no effect. */
    warnings: string[];
    /** Each of these names a hook or another part of a plugin that is not bound. */
    leftOut?: string[];
    /** These files were read to load the role. The paths are absolute. */
    loadedFrom: string[];
}
export declare const describeSource: (source: RoleSource) => string;
export declare const nameOfHook: (hook: DeclaredHook) => string;
export {};
