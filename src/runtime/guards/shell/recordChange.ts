import { posix } from 'node:path';
import { spend, spendOnLookup } from './limits';
import { cwdOf, type Scope } from './Scope';
import { resolveIn } from './shellPaths';
import { type FileChange, UNKNOWN } from './Trace';

export const recordChange = (change: FileChange, { trace }: Scope): void => {
  spendOnLookup(trace, change.path);
  spend(trace, change.content?.length ?? 0);
  trace.changes.push(change);
  if (!change.content) return;
  const path = posix.resolve(change.path);
  trace.files.set(path, (trace.files.get(path) ?? '') + change.content);
};

/** all that the command has written to a file so far; files on disk are not read */
export const textOfFile = (word: string, scope: Scope): string => {
  const text = scope.trace.files.get(resolveIn(cwdOf(scope), word)) ?? UNKNOWN;
  spend(scope.trace, text.length);
  return text;
};
