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
/** an ISO 8601 duration such as `PT30S`, or its parts such as `{ minutes: 1 }` */
export type IsoDuration = string | {
    [Unit in keyof typeof SECONDS_PER_UNIT]?: number;
};
/** the fields that a hook may have beside its command, timeout and filter; all but `except` are Claude Code's */
export interface HookOptions {
    /** a permission rule such as `Bash(git *)`: the hook runs only for a tool call that it matches */
    if?: string;
    /** `command` is a program, which gets these arguments with no shell between */
    args?: string[];
    shell?: 'bash' | 'powershell';
    /** it runs in the background, and so cannot block */
    async?: boolean;
    /** as `async`, but exit code 2 wakes the model */
    asyncRewake?: boolean;
    /** it runs once a session */
    once?: boolean;
    /** whether a crash or a timeout of this hook blocks; without it, the `failMode` setting decides */
    onFailure?: 'continue' | 'block';
    /** what the spinner says while it runs */
    statusMessage?: string;
    /** the brains that it is not for */
    except?: string[];
}
export type HookOption = keyof HookOptions;
export declare const HOOK_OPTIONS: HookOption[];
/** the options that stand in an entry of Claude Code's settings, under the same names */
export declare const ENTRY_OPTIONS: (keyof HookOptions)[];
type WithOptions = {
    [Key in HookOption]?: unknown;
};
/** copies the options that are set */
export declare const optionsOf: (hook: WithOptions, keys?: HookOption[]) => HookOptions;
/** tells apart hooks with one command that run differently, as `node` does with other `args`; empty for most */
export declare const variantOf: (hook: WithOptions) => string;
/** a valid declaration as plain data, cheap to cache and compare */
export interface DeclaredCommand extends DeclaredSlot, HookOptions {
    command: string;
    /** seconds; absent where the event's default holds */
    timeout?: number;
}
/** the seconds that a command may take */
export declare const timeoutOf: (hook: DeclaredCommand) => number;
/** rhachet and its suppliers know these lists only */
export declare const isInRhachetList: ({ event }: DeclaredSlot) => boolean;
export declare const runsInBackground: (hook: HookOptions) => boolean;
export declare const isMeantFor: ({ except }: HookOptions, brain: {
    id: string;
    aliases?: string[];
}) => boolean;
/** a hook written as a function, known here only by its id and events */
export interface DeclaredHandler {
    handler: string;
    events: HookEventType[];
    /** the brains that it is not for */
    except?: string[];
    /** for the role `permissions`: what it denies */
    rules?: string[];
}
export type DeclaredHook = DeclaredCommand | DeclaredHandler;
export declare const isCommand: (hook: DeclaredHook) => hook is DeclaredCommand;
export declare const isHandler: (hook: DeclaredHook) => hook is DeclaredHandler;
/** within one author, what makes two declarations the same `BrainHook` */
export declare const identityOf: ({ event, command }: Pick<DeclaredCommand, 'event' | 'command'>) => string;
export type HooksByAuthor = Record<string, DeclaredHook[]>;
export type RoleSource = {
    kind: 'package';
    name: string;
    version: string;
    /** absolute, with symlinks resolved */
    folder: string;
    /** the package lives outside node_modules, as with `link:.` */
    isLinked: boolean;
} | {
    kind: 'file' | 'config';
    path: string;
} | {
    kind: 'builtin';
};
export interface DeclaredRole {
    author: string;
    slug: string;
    source: RoleSource;
    hooks: DeclaredHook[];
    /** what it declares that has no effect */
    warnings: string[];
    /** absolute paths of the files that were read to load it */
    loadedFrom: string[];
}
export declare const describeSource: (source: RoleSource) => string;
export {};
