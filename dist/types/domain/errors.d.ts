export interface Location {
    file?: string;
    line?: number | null;
}
/** what a caller may branch on; a message is for people, and can be reworded */
export type ErrorCode = 
/** no role, hook or agent is set up here */
'nothing-to-check'
/** a file has merge conflict markers */
 | 'conflict'
/** code that declares hooks has edits that are not staged */
 | 'unstaged'
/** any other fault in a project's files, or in a command's arguments */
 | 'invalid';
/**
 * .what = something in the user's project or input keeps us from a sure answer
 * .why = it ends in exit 2, with the cause and the fix, and no stack trace
 */
export declare class InputError extends Error {
    readonly name = "DoubtError";
    readonly code: ErrorCode;
    readonly file: string | undefined;
    readonly line: number | undefined;
    /** the command or the edit that fixes it */
    readonly mend: string | undefined;
    constructor(message: string, details?: Location & {
        fix?: string;
        code?: ErrorCode;
    });
}
/** by name, because each bundle holds its own copy of the class */
export declare const isInputError: (error: unknown) => error is InputError;
/** anything can be thrown, and errors from another realm fail `instanceof` */
export declare const messageOf: (error: unknown) => string;
/** the system's code of a failed call, such as ENOENT, or an `ErrorCode` */
export declare const codeOf: (error: unknown) => string | undefined;
export declare const formatLocation: ({ file, line }: Location) => string;
/** an error in one line: where, and why */
export declare const describeError: (error: unknown) => string;
/** the JSON report of a run that could not tell */
export declare const toJsonError: (error: unknown) => object;
