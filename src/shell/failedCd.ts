// A `cd` into a folder that does not exist fails, and the commands after it then run where the shell was.
import type { SyntaxNode } from 'unbash';
import { statOf } from '../support/realPath';
import { wordsOf } from './branches';
import { asNativePath, cwdOf, resolveIn, type Scope, STAYED_IN } from './Scope';
import { isUnknown } from './Trace';

/** The folder waits under this name until its statement ends, since the rest of an `&&` chain never runs there. */
const MAY_STAY_IN = '<may stay in>';
// This keeps the time linear in a command of thousands of programs.
const MOST_LOOKED_BACK = 100;

/** An earlier program that names the folder, such as `mkdir` or `git clone`, is taken to have made it. */
const mayFail = (folder: string, { trace, isRemote }: Scope): boolean => {
  if (isRemote || isUnknown(folder) || /[*?[]/.test(folder) || statOf(asNativePath(folder))) return false;
  const names = folder.split('/');
  const firstAbsent = names.find(
    (_, at) => at > 0 && !statOf(asNativePath(names.slice(0, at + 1).join('/'))),
  );
  return !trace.runs
    .slice(-MOST_LOOKED_BACK, -1)
    .some(({ name, args }) =>
      name === 'set'
        ? args.some((arg) => /^-\w*e|^errexit$/.test(arg))
        : !/^(?:cd|rm|ls|echo)$/.test(name) && args.some((arg) => arg.includes(firstAbsent ?? '')),
    );
};

/** .what = Notes a `cd` before it is followed. */
export const noteCd = (word: string, scope: Scope): void => {
  const { variables } = scope;
  const stayed = variables[STAYED_IN]?.[0];
  // Where an earlier `cd` failed, this one starts from the other folder, as in `cd build; make; cd ..`.
  if (stayed)
    variables[STAYED_IN] = [mayFail(resolveIn(stayed, word), scope) ? stayed : resolveIn(stayed, word)];
  else if (!variables[MAY_STAY_IN] && mayFail(resolveIn(cwdOf(scope), word), scope))
    variables[MAY_STAY_IN] = [cwdOf(scope)];
};

/** Tells whether the statement itself deals with a failure, as `cd build || exit` does. */
const handlesFailure = (node: SyntaxNode): boolean =>
  node.type === 'AndOr' &&
  node.operators.at(-1) === '||' &&
  !/^(?:echo|true|:)(?: |$)/.test(wordsOf(node.commands.at(-1)));

/** .what = Follows a statement. If a `cd` in it may have failed, later changes are recorded for both folders. */
export const followStatement = (node: SyntaxNode, scope: Scope, stdin: string): string => {
  const { variables } = scope;
  // A statement may lie within another's `&&` chain, as in `cd build && { make; rm -rf *; }`.
  const outer = variables[MAY_STAY_IN];
  variables[MAY_STAY_IN] = undefined;
  const output = scope.follow(node, scope, stdin);
  if (!scope.isCondition && !handlesFailure(node)) variables[STAYED_IN] ??= variables[MAY_STAY_IN];
  variables[MAY_STAY_IN] = outer;
  return output;
};
