export interface Location {
    file?: string;
    line?: number | null;
}
/** A caller may branch on the code. The message is for people, and can be reworded. */
export type ErrorCode = 
/** No role, hook or agent is set up here. */
'nothing-to-check'
/** A file has merge conflict markers. */
 | 'conflict'
/** Code that declares hooks has edits that are not staged. */
 | 'unstaged'
/** Git gave no answer, which must never be taken for an empty one. */
 | 'git-failed'
/** The system refused to read a file or a folder. */
 | 'unreadable'
/** A sparse checkout leaves out files that the hooks need. */
 | 'sparse'
/** Something else is wrong in a project's files, or in a command's arguments. */
 | 'invalid';
/**
 * Something in the user's project or input keeps us from a sure answer. The run ends in exit 2, with the
 * cause and the fix, and no stack trace.
 */
export declare class InputError extends Error {
    readonly name = "DoubtError";
    readonly code: ErrorCode;
    readonly file: string | undefined;
    readonly line: number | undefined;
    /** This is the command or the edit that fixes it. */
    readonly mend: string | undefined;
    constructor(message: string, details?: Location & {
        fix?: string;
        code?: ErrorCode;
    });
}
/** It goes by the name, because the committed runtime and the installed package each have the class. */
export declare const isInputError: (error: unknown) => error is InputError;
/** Anything can be thrown, and errors from another realm fail `instanceof`. */
export declare const messageOf: (error: unknown) => string;
/** Gives the system's code of a failed call, such as ENOENT, or an `ErrorCode`. */
export declare const codeOf: (error: unknown) => string | undefined;
export declare const formatLocation: ({ file, line }: Location) => string;
/** Says in one line where an error is, and why. */
export declare const describeError: (error: unknown) => string;
