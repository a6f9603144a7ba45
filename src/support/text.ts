import { InputError } from '../domain/errors';

/** a stretch of a text, and what stands in its place */
export interface Cut {
  pos: number;
  end: number;
  text: string;
}

/** cuts that overlap become one, with the text of the first; an insertion is always made */
export const applyCuts = (source: string, cuts: Cut[]): string => {
  let kept = '';
  let at = 0;
  for (const { pos, end, text } of cuts.toSorted((a, b) => a.pos - b.pos)) {
    if (pos >= at || pos === end) kept += source.slice(at, pos) + text;
    at = Math.max(at, end);
  }
  return kept + source.slice(at);
};

// controls and bidirectional marks can drive a terminal, or make a command read as another
const UNPRINTABLE = /[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu;
const SHORT_FORMS: Record<string, string> = { '\t': '\t', '\n': '\\n', '\r': '\\r' };

/** someone else's text as one inert line */
export const asPrintable = (text: string): string =>
  text.replace(UNPRINTABLE, (c) => SHORT_FORMS[c] ?? `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** each of the texts as one such line, with its line end */
export const asPrintableLines = (lines: string[]): string => `${lines.map(asPrintable).join('\n')}\n`;

/** `1 hook`, `2 hooks` */
export const countOf = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** for `--json`; JSON leaves the C1 controls and bidirectional marks raw, and their escapes read back the same */
export const formatJson = (value: object): string =>
  `${JSON.stringify(value, null, 2).replace(/[^\n -~]+/g, asPrintable)}\n`;

export interface LineIndex {
  /** counted from 1 */
  lineAt(offset: number): number;
  /** the blanks that start the line */
  indentAt(offset: number): string;
}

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

/** the line end that a text uses */
export const eolOf = (text: string | null): string => /\r?\n/.exec(text ?? '')?.[0] ?? '\n';

/** a word that a POSIX shell reads back as it is */
export const quoteForShell = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** a word of a command that a person will paste: in double quotes, which cmd.exe reads too, unless a shell would expand it there */
export const quoteForTerminal = (word: string): string =>
  quoteForShell(word) === word || /["$`!]|\\(\\|$)/.test(word) ? quoteForShell(word) : `"${word}"`;

/** lists are typed with commas, spaces or line breaks */
export const splitList = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);

/** the error that git's conflict markers raise, where a text has any */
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
