// A file's text is never read, yet the guards must know where it goes. So reading a file yields a mark, one
// private-use character, which travels with the rest of the text through pipes, variables and redirects.
// A value that lies in no file travels in the same way.
import { type Source, STEP, spend, type Trace, type Value } from './Trace';

const FIRST_MARK = 0x100000;
const MAX_MARKS = 0x7ffe;
const FIRST_VALUE_MARK = 0x108000;
const MARK = /[\u{100000}-\u{10fffd}]/gu;

export const markOf = (source: Source, trace: Trace): string => {
  spend(trace, STEP);
  if (trace.sources.length === MAX_MARKS) throw new RangeError('it reads too many files');
  return String.fromCodePoint(FIRST_MARK + trace.sources.push(source) - 1);
};

export const markOfValue = (value: Value, trace: Trace): string => {
  spend(trace, STEP + value.searches.length);
  if (trace.values.length === MAX_MARKS) throw new RangeError('it expands to too much');
  return String.fromCodePoint(FIRST_VALUE_MARK + trace.values.push(value) - 1);
};

/** A short variable holds no key, and is spared its mark. */
export const markOfVariable = (
  name: string,
  { trace, isRemote }: { trace: Trace; isRemote?: boolean },
): string =>
  !isRemote && /^\w+$/.test(name) && (process.env[name]?.length ?? 0) >= 20
    ? markOfValue({ isEnvironment: true, searches: [{ pattern: `^${name}=`, ignoresCase: true }] }, trace)
    : '';

export const withoutMarks = (text: string): string => text.replace(MARK, '');

export const marksIn = (text: string): string => [...new Set(text.match(MARK))].join('');

export const sourcesIn = (text: string, trace: Trace): Source[] =>
  [...marksIn(text)].flatMap((mark) => trace.sources[(mark.codePointAt(0) ?? 0) - FIRST_MARK] ?? []);

export const valuesIn = (text: string, trace: Trace): Value[] =>
  [...marksIn(text)].flatMap((mark) => trace.values[(mark.codePointAt(0) ?? 0) - FIRST_VALUE_MARK] ?? []);
