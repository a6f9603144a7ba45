export interface Location {
  file?: string;
  line?: number | null;
}

/** what a caller may branch on; a message is for people, and can be reworded */
export type ErrorCode =
  /** no role, hook or agent is set up here */
  | 'nothing-to-check'
  /** a file has merge conflict markers */
  | 'conflict'
  /** code that declares hooks has edits that are not staged */
  | 'unstaged'
  /** Git gave no answer, which must never be taken for an empty one. */
  | 'git-failed'
  /** The system refused to read a file or a folder. */
  | 'unreadable'
  /** any other fault in a project's files, or in a command's arguments */
  | 'invalid';

/**
 * .what = something in the user's project or input keeps us from a sure answer
 * .why = it ends in exit 2, with the cause and the fix, and no stack trace
 */
export class InputError extends Error {
  // this name and `mend` are the library's public spelling
  override readonly name = 'DoubtError';
  readonly code: ErrorCode;
  readonly file: string | undefined;
  readonly line: number | undefined;
  /** the command or the edit that fixes it */
  readonly mend: string | undefined;

  constructor(message: string, details: Location & { fix?: string; code?: ErrorCode } = {}) {
    super(message);
    this.code = details.code ?? 'invalid';
    this.file = details.file;
    this.line = details.line ?? undefined;
    this.mend = details.fix;
  }
}

/** by name, because each bundle holds its own copy of the class */
export const isInputError = (error: unknown): error is InputError =>
  (error as Error | null)?.name === 'DoubtError';

/** anything can be thrown, and errors from another realm fail `instanceof` */
export const messageOf = (error: unknown): string => String((error as Error | null)?.message ?? error);

/** the system's code of a failed call, such as ENOENT, or an `ErrorCode` */
export const codeOf = (error: unknown): string | undefined => (error as { code?: string } | null)?.code;

export const formatLocation = ({ file, line }: Location): string =>
  file && line ? `${file}:${line}` : (file ?? '');

/** an error in one line: where, and why */
export const describeError = (error: unknown): string =>
  isInputError(error) && error.file ? `${formatLocation(error)}: ${error.message}` : messageOf(error);
