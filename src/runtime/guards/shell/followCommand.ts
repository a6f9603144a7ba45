import type { Assignment, Command } from 'unbash';
import { expandText, expandWord } from './expandWord';
import { followProgram } from './followProgram';
import { spend } from './limits';
import type { Scope } from './Scope';
import { withRedirects } from './withRedirects';

const assign = ({ name, value, append }: Assignment, scope: Scope): void => {
  const before = (append && scope.variables[name]) || [];
  spend(scope.trace, before.length);
  scope.variables[name] =
    value.type === 'ArrayValue'
      ? before.concat(value.elements.flatMap((word) => expandWord(word, scope)))
      : [before.join('') + expandText(value, scope)];
};

const callFunction = ([name = '', ...args]: string[], scope: Scope, stdin: string): string => {
  const { forks, branches, calls, variables } = scope;
  const running = calls.find((call) => call.name === name);
  if (running) {
    // a function that starts copies of itself under no condition never stops
    if (forks > running.forks && branches === running.branches) scope.trace.hasForkBomb = true;
    return '';
  }
  const outerArgs = variables['@'];
  variables['@'] = args;
  const output = scope.follow(
    scope.functions[name] ?? '',
    { ...scope, calls: [...calls, { name, forks, branches }] },
    stdin,
  );
  variables['@'] = outerArgs;
  return output;
};

/** .what = follows one simple command: its words, assignments and redirects */
export const followCommand = (command: Command, scope: Scope, stdin: string): string => {
  const words = (command.name ? [command.name, ...command.args] : []).flatMap((arg) => {
    if (arg.type === 'Word') return expandWord(arg, scope);
    assign(arg, scope);
    return [];
  });

  // an assignment before a program lasts for that program only
  const assignments = command.prefix.filter((item) => item.type === 'Assignment');
  const isTemporary = words.length > 0 && words[0] !== 'read' && assignments.length > 0;
  const inner = isTemporary ? { ...scope, variables: Object.create(scope.variables) } : scope;
  for (const assignment of assignments) assign(assignment, inner);

  return withRedirects({ redirects: command.redirects, stdin }, scope, (input) => {
    if (words[0] === undefined) return '';
    return scope.functions[words[0]]
      ? callFunction(words, inner, input)
      : followProgram({ words, stdin: input, forms: [] }, inner);
  });
};
