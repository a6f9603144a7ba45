import { InputError } from '../domain/errors';
import type { LineIndex } from '../domain/JsonDocument';

/** A cut replaces a stretch of a text. */
export interface Cut {
  pos: number;
  end: number;
  text: string;
}

/** Cuts that overlap become one, with the text of the first. An insertion is always made. */
export const applyCuts = (source: string, cuts: Cut[]): string => {
  let kept = '';
  let at = 0;
  for (const { pos, end, text } of cuts.toSorted((a, b) => a.pos - b.pos)) {
    if (pos >= at || pos === end) kept += source.slice(at, pos) + text;
    at = Math.max(at, end);
  }
  return kept + source.slice(at);
};

// Controls and bidirectional marks can drive a terminal, or make a command read as another.
const UNPRINTABLE = /[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu;
const SHORT_FORMS: Record<string, string> = { '\t': '\t', '\n': '\\n', '\r': '\\r' };

/** Turns someone else's text into one line that cannot drive a terminal. */
export const asPrintable = (text: string): string =>
  text.replace(UNPRINTABLE, (c) => SHORT_FORMS[c] ?? `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Prints each of the texts as one such line, with its line end. */
export const asPrintableLines = (lines: string[]): string => `${lines.map(asPrintable).join('\n')}\n`;

/** Counts a noun, as in `1 hook` and `2 hooks`. */
export const countOf = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/**
 * Formats the output of `--json`. It also escapes the C1 controls and bidirectional marks, which JSON leaves
 * raw.
 */
export const formatJson = (value: object): string =>
  `${JSON.stringify(value, null, 2).replace(/[^\n -~]+/g, asPrintable)}\n`;

export const indexLines = (text: string): LineIndex => {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);

  const lineAt = (offset: number): number => {
    let [low, high] = [1, starts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((starts[middle] as number) <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  const indentAt = (offset: number): string =>
    /^[ \t]*/.exec(text.slice(starts[lineAt(offset) - 1], offset))?.[0] ?? '';
  return { lineAt, indentAt };
};

/** Gives the line end that a text uses. */
export const eolOf = (text: string | null): string => /\r?\n/.exec(text ?? '')?.[0] ?? '\n';

/** Quotes a word so that a POSIX shell reads it back as it is. */
export const quoteForShell = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/**
 * Quotes a word of a command that a person will paste. It prefers double quotes, which cmd.exe reads too,
 * unless a shell would expand the word in them.
 */
export const quoteForTerminal = (word: string): string =>
  quoteForShell(word) === word || /["$`!]|\\(\\|$)/.test(word) ? quoteForShell(word) : `"${word}"`;

/** Lists are typed with commas, spaces or line breaks. */
export const splitList = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);

/** Gives the error for git's conflict markers, where a text has any. */
export const findConflict = ({ text, file }: { text: string; file: string }): InputError | null => {
  const offset = text.includes('<<<<<<<') ? text.search(/^ ?<{7}/m) : -1;
  if (offset < 0) return null;
  return new InputError('the file has merge conflict markers', {
    code: 'conflict',
    file,
    line: indexLines(text).lineAt(offset),
    fix: 'resolve the conflict; where it is about hooks that roles declare, take either side and then sync',
  });
};
