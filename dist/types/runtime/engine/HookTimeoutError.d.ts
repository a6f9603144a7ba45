export declare class HookTimeoutError extends Error {
    readonly name = "HookTimeoutError";
    readonly hookId: string;
    readonly timeoutMs: number;
    constructor(hookId: string, timeoutMs: number);
}
