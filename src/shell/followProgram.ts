import { changesOf } from './changesOf';
import { innerCommandsOf } from './innerCommandsOf';
import { outputOf } from './outputOf';
import { readArgs } from './readArgs';
import { cwdOf, recordChange, resolveIn, type Scope, subshellOf } from './Scope';
import { type InnerCommand, MAX_ARGUMENTS, MAX_DEPTH, type ProgramCall, STEP, spend, UNKNOWN } from './Trace';

/** .what = what a builtin does to its shell: the folder, variables and parameters */
const applyBuiltin = ({ name, args, cwd, stdin }: ProgramCall, scope: Scope): void => {
  const { variables } = scope;
  const goTo = (folder = UNKNOWN): void => {
    variables.OLDPWD = [cwd];
    variables.PWD = [resolveIn(cwd, folder)];
  };

  if (name === 'cd' || name === 'pushd') {
    const [folder = variables.HOME?.[0]] = readArgs(args).operands;
    if (name === 'pushd') variables.DIRSTACK = [cwd, ...(variables.DIRSTACK ?? []).slice(0, MAX_DEPTH)];
    goTo(folder === '-' ? variables.OLDPWD?.[0] : folder);
  } else if (name === 'popd') {
    goTo(variables.DIRSTACK?.[0]);
    variables.DIRSTACK = variables.DIRSTACK?.slice(1);
  } else if (name === 'read') {
    const names = readArgs(args, 'd n N p t u').operands;
    for (const variable of names)
      variables[variable] = [(names.length === 1 && stdin.split('\n', 1)[0]) || UNKNOWN];
  } else if (name === 'set' && args[0] === '--') variables['@'] = args.slice(1);
  else if (name === 'shift') variables['@'] = variables['@']?.slice(Number(args[0] ?? 1));
  else if (name === 'unset') for (const variable of args) variables[variable] = [''];
  else if (name === 'source' || name === '.') scope.trace.hasSourced = true;
  else if (name === 'return' || name === 'exit') {
    // a function with a way out is no fork bomb
    for (const call of scope.calls) call.branches = -1;
  }
};

const followInner = (inner: InnerCommand, run: ProgramCall, outer: Scope): string => {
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
  { words, stdin, forms }: { words: string[] } & Pick<ProgramCall, 'stdin' | 'forms'>,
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
  const run: ProgramCall = { name, args, cwd: cwdOf(scope), stdin, forms: [...forms, words] };
  scope.trace.runs.push(run);
  if (args.length > MAX_ARGUMENTS) throw new RangeError('it gives one program too many arguments');
  applyBuiltin(run, scope);
  for (const change of changesOf(run, scope.trace)) recordChange({ ...change, run }, scope);

  const outputs = innerCommandsOf(run, scope).map((inner) => followInner(inner, run, scope));
  const output = outputs.length > 0 ? outputs.join('') : outputOf(run, scope);
  spend(scope.trace, output.length);
  return output;
};
