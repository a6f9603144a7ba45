export interface Location {
    file?: string;
    line?: number | null;
}
/**
 * .what = something in the user's project or input keeps us from a sure answer
 * .why = it ends in exit 2, with the cause and the mend, and no stack trace
 */
export declare class DoubtError extends Error {
    readonly name = "DoubtError";
    readonly file: string | undefined;
    readonly line: number | undefined;
    readonly mend: string | undefined;
    constructor(message: string, details?: Location & {
        mend?: string;
    });
}
/** by name, because each bundle holds its own copy of the class */
export declare const isDoubtError: (error: unknown) => error is DoubtError;
/** ends the message of a doubt that arises only because no role or no agent is set up */
export declare const NOTHING_TO_CHECK = "so there is nothing to check";
/** anything can be thrown, and errors from another realm fail `instanceof` */
export declare const messageOf: (error: unknown) => string;
/** the system's code of a failed call, such as ENOENT */
export declare const codeOf: (error: unknown) => string | undefined;
export declare const formatLocation: ({ file, line }: Location) => string;
/** an error in one line: where, and why */
export declare const describeError: (error: unknown) => string;
