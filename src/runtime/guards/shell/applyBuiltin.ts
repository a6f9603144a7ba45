import { MAX_DEPTH } from './limits';
import { readArgs } from './readArgs';
import type { Scope } from './Scope';
import { resolveIn } from './shellPaths';
import { type Run, UNKNOWN } from './Trace';

/** .what = what a builtin does to its shell: the folder, variables and parameters */
export const applyBuiltin = ({ name, args, cwd, stdin }: Run, scope: Scope): void => {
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
