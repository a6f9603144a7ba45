import { posix } from 'node:path';
import type { SyntaxNode } from 'unbash';
import { sourcesIn, withoutMarks } from './sources';
import {
  type FileEffect,
  type Language,
  MAX_PATH_LENGTH,
  spend,
  spendOnLookup,
  type Trace,
  UNKNOWN,
  UNSET,
} from './Trace';

export interface Scope {
  trace: Trace;
  /** A scalar is a list of one, and `@` holds the positional parameters. */
  variables: Record<string, string[] | undefined>;
  functions: Record<string, SyntaxNode | undefined>;
  /** Each running function is listed with the two counts below, as they were at its start. */
  calls: { name: string; forks: number; branches: number }[];
  /** This many pipes and `&` lead here. */
  forks: number;
  /** This many conditions lead here. */
  branches: number;
  depth: number;
  isRemote?: boolean;
  isOnServer?: boolean;
  isSealed?: boolean;
  /** This is the condition of an `if`, which deals with its own failure. */
  isCondition?: boolean;
  /** These calls started the package scripts that are now running, outermost first. */
  scriptCalls?: string[][];
  runningScripts?: string[];
  /** The condition that leads here has found this path to be absent. */
  absent?: string;
  /** It is passed along, not imported, because words, programs and syntax nest in each other. */
  follow: (code: SyntaxNode | string, scope: Scope, stdin: string, language?: Language) => string;
}

/** A child sees its parent's state, and its changes stay its own. */
export const subshellOf = (scope: Scope): Scope => ({
  ...scope,
  variables: Object.create(scope.variables),
  functions: Object.create(scope.functions),
});

export const cwdOf = (scope: Scope): string => scope.variables.PWD?.[0] ?? '/';

/** It is deep, so that a few `..` do not climb from it to the root. */
export const UNKNOWN_FOLDER = `/${UNKNOWN}`.repeat(8);

/** Writes `C:\a` as Git Bash does, which is `/c/a`. */
export const asShellPath = (path: string): string =>
  /^[a-z]:(?:[\\/]|$)/i.test(path)
    ? `/${path[0]?.toLowerCase()}${path.slice(2).replaceAll('\\', '/')}`
    : path;

export const asNativePath = (path: string): string =>
  process.platform === 'win32' ? path.replace(/^\/([a-z])(?:\/|$)/i, '$1:/') : path;

/** Gives the absolute path that a word names. */
export const locate = (cwd: string, word: string): string => {
  const path = asShellPath(word);
  if (path[0] === '/') return path;
  if (cwd.length > MAX_PATH_LENGTH) throw new RangeError('it names too long a path');
  return `${path[0] === UNKNOWN || path[0] === UNSET ? UNKNOWN_FOLDER : cwd}/${path}`;
};

export const resolveIn = (cwd: string, word: string): string => posix.resolve(locate(cwd, word));

/** This variable, which no shell can name, holds the folder in which the shell is if an earlier `cd` failed. */
export const STAYED_IN = '<stayed in>';

const recordOnce = (change: FileEffect, { trace, isRemote, isSealed, absent }: Scope): void => {
  const { content } = change;
  spendOnLookup(trace, change.path);
  spend(trace, content?.length ?? 0);
  const path = posix.resolve(change.path);
  if (!isSealed)
    trace.changes.push({
      ...change,
      isRemote,
      isAnyDepth: change.isAnyDepth || trace.found.has(path),
      keepsExisting: change.keepsExisting || path === absent,
      content: content && withoutMarks(content),
      sources: change.sources ?? sourcesIn(content ?? '', trace),
    });
  if (content) trace.files.set(path, (trace.files.get(path) ?? '') + content);
};

export const recordChange = (change: FileEffect, scope: Scope): void => {
  recordOnce(change, scope);
  const [stayed, cwd] = [scope.variables[STAYED_IN]?.[0], cwdOf(scope)];
  if (stayed && stayed !== cwd && !scope.isRemote && change.path.startsWith(`${cwd}/`))
    recordOnce({ ...change, path: stayed + change.path.slice(cwd.length), content: undefined }, scope);
};

/** Gives all that the command has written to a file so far. Files on disk are not read. */
export const textOfFile = (word: string, scope: Scope): string => {
  const text = scope.trace.files.get(resolveIn(cwdOf(scope), word)) ?? UNKNOWN;
  spend(scope.trace, text.length);
  return text;
};
