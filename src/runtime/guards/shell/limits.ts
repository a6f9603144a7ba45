import type { Trace } from './Trace';

export const MAX_COMMAND_LENGTH = 1024 * 1024;
export const MAX_PATH_LENGTH = 4096;
export const MAX_ARGUMENTS = 10_000;
export const MAX_HEREDOCS = 1000;
export const MAX_DEPTH = 200;

/** work is counted in characters, and a command or a word counts as many */
export const STEP = 64;
const MAX_WORK = 250_000 * STEP;

/** loops, braces and variables can multiply a short command without end */
export const spend = (trace: Trace, work: number): void => {
  trace.spent += work;
  if (trace.spent > MAX_WORK) throw new RangeError('it expands to too much');
};

/** looking on disk costs far more than a word does, and most where a wildcard stands for folders */
export const spendOnLookup = (trace: Trace, path: string): void => {
  if (path.length > MAX_PATH_LENGTH) throw new RangeError('it names too long a path');
  const wildFolders = path.match(/[*?\]]\//g)?.length ?? 0;
  spend(trace, STEP * (32 + path.split('/').length + 512 * wildFolders));
};
