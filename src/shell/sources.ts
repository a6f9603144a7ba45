// A file's text is never read, yet the guards must know where it goes. So reading a file yields a mark, one
// private-use character, which travels with the rest of the text through pipes, variables and redirects.
import { type Source, STEP, spend, type Trace } from './Trace';

const FIRST_MARK = 0x100000;
const MAX_MARKS = 0xfffe;
const MARK = /[\u{100000}-\u{10fffd}]/gu;

export const markOf = (source: Source, trace: Trace): string => {
  spend(trace, STEP);
  if (trace.sources.length === MAX_MARKS) throw new RangeError('it reads too many files');
  return String.fromCodePoint(FIRST_MARK + trace.sources.push(source) - 1);
};

export const withoutMarks = (text: string): string => text.replace(MARK, '');

export const marksIn = (text: string): string => [...new Set(text.match(MARK))].join('');

export const sourcesIn = (text: string, trace: Trace): Source[] =>
  [...marksIn(text)].flatMap((mark) => trace.sources[(mark.codePointAt(0) ?? 0) - FIRST_MARK] ?? []);
