import { parse } from 'unbash';
import { inlineCodeOf } from '../../shell/innerCommandsOf';
import type { ProgramCall, Trace } from '../../shell/Trace';
import { traceShell } from '../../shell/traceShell';
import { type AllowList, matchesEntry } from '../allowList';
import type { Danger } from './Danger';
import { dangerOfDiskTool } from './disks';
import { dangerOfChange, dangerOfPermissions } from './files';
import { dangerOfGit } from './git';
import { dangerOfQuery } from './queries';

/** a wildcard must not carry a second statement, an option, a forced ref, or a path that leaves the one named */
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

/** none for an entry of several commands: `cd tmp && rm -r *` must not allow its `rm` alone */
const wordsOf = (entry: string, { root }: Trace): string[] | undefined => {
  const { commands } = parse(entry);
  if (commands.length !== 1 || commands[0]?.command.type !== 'Command') return undefined;
  return traceShell({ command: entry, cwd: root, root }).runs[0]?.forms[0];
};

/** .what = tells whether an entry covers a program; each program of a chain needs an entry of its own */
const allowedRunsOf = (allow: AllowList, trace: Trace): ((run: ProgramCall) => boolean) => {
  let tests: ((words: string[]) => boolean)[] | undefined;
  const testOf = (entry: string | RegExp): ((words: string[]) => boolean) => {
    if (typeof entry !== 'string') return (words) => matchesEntry(entry, words.join(' '));
    const patterns = wordsOf(entry, trace);
    return (words) => patterns !== undefined && matchesWords(patterns, words);
  };
  return ({ forms }) => {
    tests ??= allow.map(testOf);
    return tests.some((test) => forms.some(test));
  };
};

const FORK_BOMB: Danger = {
  does: 'starts processes without end, which freezes the machine',
  instead: 'Start a fixed number of jobs, and wait for them',
};
const INLINE_FORK_BOMB =
  /\bfork(?:\(\))? while\b|\b(?:while ?\(?(?:True|true|1)\)?|loop)[\s:{]{1,20}(?:os\.|pcntl_)?fork\b/;

const dangerOfRun = (run: ProgramCall, trace: Trace): Danger | undefined => {
  if (run.args.includes('--help')) return undefined;
  if (INLINE_FORK_BOMB.test(inlineCodeOf(run))) return FORK_BOMB;
  return (
    dangerOfGit(run, trace) ??
    dangerOfDiskTool(run) ??
    dangerOfPermissions(run, trace) ??
    dangerOfQuery(run, trace)
  );
};

const findDanger = (trace: Trace, isAllowed: (run: ProgramCall) => boolean): Danger | undefined => {
  if (trace.hasForkBomb) return FORK_BOMB;
  for (const change of trace.changes) {
    const danger = dangerOfChange(change, trace);
    if (danger && !(change.run && isAllowed(change.run))) return danger;
  }
  for (const run of trace.runs) {
    const danger = dangerOfRun(run, trace);
    if (danger && !isAllowed(run)) return danger;
  }
  return undefined;
};

/** .what = why the traced command must not run, if it must not */
export const judgeDanger = ({ trace, allow }: { trace: Trace; allow: AllowList }): string | undefined => {
  if (allow.includes(trace.command.trim())) return undefined;
  const danger = findDanger(trace, allowedRunsOf(allow, trace));
  return (
    danger &&
    `Refused: this command ${danger.does}. ${danger.instead}. If it is really needed, ask the user to run it, or to allow it in the setting guard.allowCommands.`
  );
};
