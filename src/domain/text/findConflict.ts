import { DoubtError } from '../errors';
import { indexLines } from './indexLines';

/** the doubt that git's conflict markers raise, where a text has any */
export const findConflict = ({ text, file }: { text: string; file: string }): DoubtError | null => {
  const offset = text.includes('<<<<<<<') ? text.search(/^ ?<{7}/m) : -1;
  if (offset < 0) return null;
  return new DoubtError('the file has merge conflict markers', {
    file,
    line: indexLines(text).lineAt(offset),
    mend: 'resolve the conflict; where it is about hooks that roles declare, take either side and then sync',
  });
};
