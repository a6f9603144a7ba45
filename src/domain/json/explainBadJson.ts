import { printParseErrorCode, visit } from 'jsonc-parser';
import { DoubtError } from '../errors';
import { MAX_JSON_DEPTH } from '../limits';
import { findConflict } from '../text/findConflict';

const asWords = (errorName: string): string => errorName.replace(/\B[A-Z]/g, ' $&').toLowerCase();

/** the first thing that is wrong with a JSON text, with its line; null where nothing is */
export const explainBadJson = ({ json, file }: { json: string; file: string }): DoubtError | null => {
  const conflict = findConflict({ text: json, file });
  if (conflict) return conflict;

  // thrown, as the visitor has no other way to stop; its lines count from 0
  const stop = (line: number, message: string, mend: string): never => {
    throw new DoubtError(message, { file, line: line + 1, mend });
  };
  const open: Set<string>[] = [];
  const enter = (_offset: number, _length: number, line: number): void => {
    if (open.push(new Set()) > MAX_JSON_DEPTH)
      stop(line, `values are nested deeper than the limit of ${MAX_JSON_DEPTH} levels`, 'flatten them');
  };
  let comma = { offset: -1, line: 0 };
  try {
    visit(json, {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onSeparator: (character, offset, _length, line) => {
        if (character === ',') comma = { offset, line };
      },
      onObjectProperty: (key, _offset, _length, line) => {
        // "//" is the customary comment of a package.json, and may repeat
        if (key !== '//' && open.at(-1)?.has(key))
          stop(line, `the key "${key}" stands twice, and the second hides the first`, 'merge the two');
        open.at(-1)?.add(key);
      },
      onComment: (_offset, _length, line) =>
        stop(line, 'a comment is not valid JSON, so the whole file goes unread', 'remove the comment'),
      onError: (code, offset, _length, line) =>
        comma.offset >= 0 && /^,\s*[\]}]$/.test(json.slice(comma.offset, offset + 1))
          ? stop(
              comma.line,
              'a trailing comma is not valid JSON, so the whole file goes unread',
              'remove the comma',
            )
          : stop(line, `this is not valid JSON: ${asWords(printParseErrorCode(code))}`, 'correct that line'),
    });
    return null;
  } catch (error) {
    return error as DoubtError;
  }
};
