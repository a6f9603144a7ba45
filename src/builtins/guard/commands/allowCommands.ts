import { parse } from 'unbash';
import type { ProgramCall, Trace } from '../../../shell/Trace';
import { traceShell } from '../../../shell/traceShell';
import { type AllowList, matchesEntry } from '../allowList';

/** A wildcard must not carry a second statement, an option, a forced ref, or a path that leaves the one named. */
const matchesWord = (pattern: string, word: string): boolean =>
  pattern === word ||
  (matchesEntry(pattern, word) &&
    !/[;\n]|\.\./.test(word.replace(/;$/, '')) &&
    !(pattern[0] === '*' && /^[/+-]/.test(word)));

const matchesWords = (patterns: string[], words: string[]): boolean => {
  const isOpenEnded = patterns.at(-1) === '**';
  const fixed = isOpenEnded ? patterns.slice(0, -1) : patterns;
  const fits = isOpenEnded ? words.length >= fixed.length : words.length === fixed.length;
  return fits && fixed.every((pattern, at) => matchesWord(pattern, words[at] ?? ''));
};

/** An entry of several commands gives no words, since `cd tmp && rm -r *` must not allow its `rm` alone. */
const wordsOf = (entry: string, { root }: Trace): string[] | undefined => {
  const { commands } = parse(entry);
  if (commands.length !== 1 || commands[0]?.command.type !== 'Command') return undefined;
  return traceShell({ command: entry, cwd: root, root }).runs[0]?.forms[0];
};

/** .what = Tells whether an entry covers a program. Each program of a chain needs an entry of its own. */
export const allowedRunsOf = (allow: AllowList, trace: Trace): ((run?: ProgramCall) => boolean) => {
  let tests: ((words: string[]) => boolean)[] | undefined;
  const testOf = (entry: string | RegExp): ((words: string[]) => boolean) => {
    if (typeof entry !== 'string') return (words) => matchesEntry(entry, words.join(' '));
    const patterns = wordsOf(entry, trace);
    return (words) => patterns !== undefined && matchesWords(patterns, words);
  };
  return (run) => {
    if (allow.includes(trace.command.trim())) return true;
    tests ??= allow.map(testOf);
    return tests.some((test) => run?.forms.some(test));
  };
};
