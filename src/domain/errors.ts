export interface Location {
  file?: string;
  line?: number | null;
}

/**
 * .what = something in the user's project or input keeps us from a sure answer
 * .why = it ends in exit 2, with the cause and the mend, and no stack trace
 */
export class DoubtError extends Error {
  override readonly name = 'DoubtError';
  readonly file: string | undefined;
  readonly line: number | undefined;
  readonly mend: string | undefined;

  constructor(message: string, details: Location & { mend?: string } = {}) {
    super(message);
    this.file = details.file;
    this.line = details.line ?? undefined;
    this.mend = details.mend;
  }
}

/** by name, because each bundle holds its own copy of the class */
export const isDoubtError = (error: unknown): error is DoubtError =>
  (error as Error | null)?.name === 'DoubtError';

/** ends the message of a doubt that arises only because no role or no agent is set up */
export const NOTHING_TO_CHECK = 'so there is nothing to check';

/** anything can be thrown, and errors from another realm fail `instanceof` */
export const messageOf = (error: unknown): string => String((error as Error | null)?.message ?? error);

/** the system's code of a failed call, such as ENOENT */
export const codeOf = (error: unknown): string | undefined => (error as { code?: string } | null)?.code;

export const formatLocation = ({ file, line }: Location): string =>
  file && line ? `${file}:${line}` : (file ?? '');

/** an error in one line: where, and why */
export const describeError = (error: unknown): string =>
  isDoubtError(error) && error.file ? `${formatLocation(error)}: ${error.message}` : messageOf(error);
