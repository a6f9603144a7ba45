import type { SyntaxNode } from 'unbash';
import type { Trace } from './Trace';

/** the state of one shell */
export interface Scope {
  trace: Trace;
  /** a scalar is a list of one; `@` holds the positional parameters */
  variables: Record<string, string[] | undefined>;
  functions: Record<string, SyntaxNode | undefined>;
  /** the functions now running, each with the two counts below as they were at its start */
  calls: { name: string; forks: number; branches: number }[];
  /** how many pipes and `&` lead here */
  forks: number;
  /** how many conditions lead here */
  branches: number;
  depth: number;
  /** follows a node or a script, and gives what it prints; passed along because words, programs and syntax nest in each other */
  follow: (code: SyntaxNode | string, scope: Scope, stdin: string) => string;
}

/** a child sees its parent's state, and its changes stay its own */
export const subshellOf = (scope: Scope): Scope => ({
  ...scope,
  variables: Object.create(scope.variables),
  functions: Object.create(scope.functions),
});

export const cwdOf = (scope: Scope): string => scope.variables.PWD?.[0] ?? '/';
