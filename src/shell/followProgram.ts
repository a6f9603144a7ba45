import { changesOf } from './changesOf';
import { noteCd } from './failedCd';
import { innerCommandsOf } from './innerCommandsOf';
import { outputOf } from './outputOf';
import { marksPassedOnBy } from './passedOn';
import { readArgs } from './readArgs';
import { cwdOf, recordChange, resolveIn, type Scope, STAYED_IN, subshellOf } from './Scope';
import { marksIn, withoutMarks } from './sources';
import {
  type InnerCommand,
  isUnknown,
  MAX_ARGUMENTS,
  MAX_DEPTH,
  type ProgramCall,
  STEP,
  spend,
  UNKNOWN,
} from './Trace';

/** .what = Applies what a builtin does to its shell's folder, variables and parameters. */
const applyBuiltin = ({ name, args, cwd, stdin }: ProgramCall, scope: Scope): void => {
  const { variables } = scope;
  const goTo = (folder = UNKNOWN): void => {
    noteCd(folder, scope);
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
  else if (name === 'source' || name === '.')
    scope.trace.sourced = [...scope.trace.sourced.slice(-3), resolveIn(cwd, args[0] ?? '')];
  else if (name === 'return' || name === 'exit') {
    // A function with a way out is no fork bomb.
    for (const call of scope.calls) call.branches = -1;
  }
};

const followInner = (inner: InnerCommand, run: ProgramCall, outer: Scope): string => {
  const scope = inner.isSameShell ? outer : subshellOf(outer);
  if (inner.isRemote) scope.isRemote = true;
  if (inner.isOnServer) scope.isOnServer = true;
  if (inner.isRemote) scope.isSealed = inner.isSealed;
  if (inner.packageScript) {
    scope.scriptCalls = run.forms;
    scope.runningScripts = [...(outer.runningScripts ?? []), inner.packageScript];
  }
  if (inner.cwd)
    Object.assign(scope.variables, { PWD: [resolveIn(run.cwd, inner.cwd)], [STAYED_IN]: undefined });
  if (inner.params) scope.variables['@'] = inner.params;
  for (const [name, value] of inner.variables ?? []) scope.variables[name] = [value];
  const stdin = inner.stdin ?? run.stdin;
  return typeof inner.code === 'string'
    ? scope.follow(inner.code, scope, stdin, inner.language)
    : followProgram({ words: inner.code, stdin, forms: run.forms }, scope);
};

const ENVIRONMENT_VARIABLES = `RAILS_ENV RACK_ENV NODE_ENV MIX_ENV APP_ENV FLASK_ENV ENV ENVIRONMENT STAGE
  ASPNETCORE_ENVIRONMENT DJANGO_SETTINGS_MODULE DATABASE_URL DB_DATABASE DB_NAME PGDATABASE
  COMPOSE_FILE COMPOSE_PROJECT_NAME TF_WORKSPACE`.split(/\s+/);

/** Drops the folder, the extension, the version that `npx` takes, and the `=` with which zsh looks a program up. */
const nameOf = (program: string): string =>
  program
    .slice(Math.max(program.lastIndexOf('/'), program.lastIndexOf('\\')) + 1)
    .toLowerCase()
    .replace(/^=|\.(?:exe|cmd|bat)$|(?<=.)@[^@]*$/, '');

/** .what = Records one program and whatever it starts in turn, and gives what it would print. */
export const followProgram = (
  call: { words: string[]; stdin: string; forms?: ProgramCall['forms'] },
  scope: Scope,
): string => {
  const { stdin, forms = scope.scriptCalls ?? [] } = call;
  const words = call.words.map(withoutMarks);
  const [program, ...args] = words;
  if (!program) return '';
  if (forms.length > MAX_DEPTH) throw new RangeError('it has too many wrappers');
  spend(
    scope.trace,
    words.reduce((work, word) => work + word.length + STEP / 8, stdin.length),
  );

  const environment = ENVIRONMENT_VARIABLES.flatMap((name) => scope.variables[name] ?? []);
  if ([...args, ...environment].some(isUnknown)) environment.push(scope.trace.variableNames.slice(0, 1000));
  const run: ProgramCall = {
    name: nameOf(program),
    args,
    cwd: cwdOf(scope),
    root: scope.trace.root,
    stdin: withoutMarks(stdin),
    forms: [...forms, words],
    environment,
    isRemote: scope.isRemote,
    isOnServer: scope.isOnServer,
  };
  scope.trace.runs.push(run);
  if (args.length > MAX_ARGUMENTS) throw new RangeError('it gives one program too many arguments');
  const fed = { ...run, stdin };
  applyBuiltin(fed, scope);
  for (const change of changesOf(fed, scope.trace)) recordChange({ ...change, run }, scope);

  const marks = (): string =>
    /^(?:echo|printf)$/.test(run.name) ? marksIn(call.words.join('')) : marksPassedOnBy(fed, scope);
  const outputs = innerCommandsOf(run, scope).map((inner) => followInner(inner, fed, scope));
  const output = outputs.length > 0 ? outputs.join('') : marks() + outputOf(run, scope);
  spend(scope.trace, output.length);
  return output;
};
