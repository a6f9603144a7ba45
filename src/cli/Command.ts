/** 0: in sync or fixed. 1: drift. 2: could not tell. */
export type ExitCode = 0 | 1 | 2;

/** what a file in commands/ exports as `command`; it gets the arguments after its name */
export type Command = (args: string[]) => Promise<ExitCode>;
