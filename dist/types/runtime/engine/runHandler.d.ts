import type { HookContext, HookDefinition } from '../../domain/HookDefinition';
export declare class HookTimeoutError extends Error {
    readonly name = "HookTimeoutError";
    readonly hookId: string;
    readonly timeoutMs: number;
    constructor(hookId: string, timeoutMs: number);
}
/** A longer delay makes a timer fire at once. */
export declare const MAX_DELAY: number;
interface Countdown {
    pause: () => void;
    resume: () => void;
}
/** Calls `onExpiry` when `limit` milliseconds have passed outside of pauses. */
export declare const startCountdown: (input: {
    limit: number;
    onExpiry: () => void;
}) => Countdown;
interface Outcome {
    /** The run of the later hooks, if the handler started it. */
    rest: Promise<void> | null;
    /** The error is boxed, because a handler can throw `undefined`. */
    failure: {
        error: unknown;
    } | null;
}
/**
 * .what = runs one handler until it ends, throws or runs out of time; never rejects
 * .why = a handler cannot be stopped, so once its time is up, its `next` and its results are ignored
 */
export declare const runHandler: (input: {
    hook: HookDefinition;
    ctx: HookContext;
    limit: number;
    runRest: () => Promise<void>;
}) => Promise<Outcome>;
export {};
