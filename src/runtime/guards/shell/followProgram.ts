import { applyBuiltin } from './applyBuiltin';
import { changesOf } from './changesOf';
import type { InnerCommand } from './InnerCommand';
import { innerCommandsOf } from './innerCommandsOf';
import { MAX_ARGUMENTS, MAX_DEPTH, STEP, spend } from './limits';
import { outputOf } from './outputOf';
import { recordChange } from './recordChange';
import { cwdOf, type Scope, subshellOf } from './Scope';
import { resolveIn } from './shellPaths';
import type { Run } from './Trace';

const followInner = (inner: InnerCommand, run: Run, outer: Scope): string => {
  const scope = inner.isSameShell ? outer : subshellOf(outer);
  if (inner.cwd) scope.variables.PWD = [resolveIn(run.cwd, inner.cwd)];
  if (inner.params) scope.variables['@'] = inner.params;
  for (const [name, value] of inner.variables ?? []) scope.variables[name] = [value];
  const stdin = inner.stdin ?? run.stdin;
  return typeof inner.code === 'string'
    ? scope.follow(inner.code, scope, stdin)
    : followProgram({ words: inner.code, stdin, forms: run.forms }, scope);
};

/** .what = records one program and whatever it starts in turn; gives what it would print */
export const followProgram = (
  { words, stdin, forms }: { words: string[] } & Pick<Run, 'stdin' | 'forms'>,
  scope: Scope,
): string => {
  const [program, ...args] = words;
  if (!program) return '';
  if (forms.length > MAX_DEPTH) throw new RangeError('it has too many wrappers');
  spend(
    scope.trace,
    words.reduce((work, word) => work + word.length + STEP / 8, stdin.length),
  );

  const file = program.slice(Math.max(program.lastIndexOf('/'), program.lastIndexOf('\\')) + 1);
  const name = file.toLowerCase().replace(/\.exe$/, '');
  const run: Run = { name, args, cwd: cwdOf(scope), stdin, forms: [...forms, words] };
  scope.trace.runs.push(run);
  if (args.length > MAX_ARGUMENTS) throw new RangeError('it gives one program too many arguments');
  applyBuiltin(run, scope);
  for (const change of changesOf(run, scope.trace)) recordChange({ ...change, run }, scope);

  const outputs = innerCommandsOf(run, scope).map((inner) => followInner(inner, run, scope));
  const output = outputs.length > 0 ? outputs.join('') : outputOf(run, scope);
  spend(scope.trace, output.length);
  return output;
};
