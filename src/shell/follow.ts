import {
  type AndOr,
  type Assignment,
  type Command,
  type For,
  forEachChild,
  type If,
  type ParsedScript,
  type Pipeline,
  parse,
  type SyntaxNode,
  type While,
} from 'unbash';
import { branchAfter, branchOf, wordsOf } from './branches';
import { expandParts, expandText, expandWord } from './expandWord';
import { followStatement } from './failedCd';
import { followProgram } from './followProgram';
import { withRedirects } from './redirects';
import { type Scope, subshellOf } from './Scope';
import { type Language, MAX_DEPTH, MAX_HEREDOCS, STEP, spend, UNKNOWN } from './Trace';
import { followCmd } from './windows/followCmd';
import { followPowerShell } from './windows/followPowerShell';
import { asBash, pipelinesIn } from './zsh';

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
    // A function that starts copies of itself under no condition never stops.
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

const followCommand = (command: Command, scope: Scope, stdin: string): string => {
  const words = (command.name ? [command.name, ...command.args] : []).flatMap((arg) => {
    if (arg.type === 'Word') return expandWord(arg, scope);
    assign(arg, scope);
    return [];
  });

  // An assignment before a program lasts for that program only.
  const assignments = command.prefix.filter((item) => item.type === 'Assignment');
  const isTemporary = words.length > 0 && words[0] !== 'read' && assignments.length > 0;
  const inner = isTemporary ? { ...scope, variables: Object.create(scope.variables) } : scope;
  for (const assignment of assignments) assign(assignment, inner);

  return withRedirects({ redirects: command.redirects, stdin }, scope, (input) => {
    if (words[0] === undefined) return '';
    return scope.functions[words[0]]
      ? callFunction(words, inner, input)
      : followProgram({ words, stdin: input }, inner);
  });
};

const TOO_DEEP = 'it is nested too deeply';

const followChildren = (node: SyntaxNode, scope: Scope, stdin: string): string => {
  let output = '';
  forEachChild(node, (child) => {
    output += follow(child, scope, stdin);
  });
  return output;
};

const followScript = (script: ParsedScript, scope: Scope, stdin: string): string => {
  if (script.errors?.some(({ message }) => message.includes('nesting'))) throw new RangeError(TOO_DEEP);
  return followChildren(script, scope, stdin);
};

const followSource = (source: string, scope: Scope, stdin: string): string => {
  spend(scope.trace, source.length);
  // The parser's time is quadratic in the heredocs that one line opens.
  if (source.split('\n').some((line) => line.split('<<').length > MAX_HEREDOCS))
    throw new RangeError('a line of it opens too many heredocs');
  // It also reads the whole text once for each substitution that is left open.
  let open = 0;
  for (const [bracket] of source.matchAll(/\$\(|\)/g)) {
    open = Math.max(0, open + (bracket === ')' ? -1 : 1));
    if (open > MAX_DEPTH) throw new RangeError(TOO_DEEP);
  }
  const text = source.replaceAll('\r\n', '\n');
  const script = parse(text);
  const error = script.errors?.[0];
  if (!error) return followScript(script, scope, stdin);
  // Reading it again in other ways takes several parses, and as many more for each substitution in it.
  spend(scope.trace, 16 * text.length);
  const rewritten = parse(asBash(text));
  if (!rewritten.errors?.length) return followScript(rewritten, scope, stdin);

  // Another shell may accept what Bash does not, so all that the error swallowed is read piece by piece.
  const output = followScript(script, scope, stdin);
  const [rest = '', ...lines] = text.slice(error.pos).split('\n').map(asBash);
  const pieces = lines.flatMap((line) => (parse(line).errors?.length ? pipelinesIn(line) : line));
  for (const piece of [...pipelinesIn(rest), ...pieces]) follow(parse(piece), scope, stdin);
  return output;
};

const forkOf = (scope: Scope): Scope => ({ ...subshellOf(scope), forks: scope.forks + 1 });

const followAndOr = ({ commands, operators }: AndOr, scope: Scope, stdin: string): string =>
  commands
    .map((command, nth) => {
      // `a && test || b` also reaches b when a fails.
      const isOnlyWay =
        operators[nth - 1] === '&&' || nth === 1 || wordsOf(commands[nth - 2]).startsWith('cd ');
      const condition = isOnlyWay ? commands[nth - 1] : undefined;
      return follow(command, nth ? branchAfter(condition, operators[nth - 1] === '&&', scope) : scope, stdin);
    })
    .join('');

const followIf = (node: If, scope: Scope, stdin: string): string => {
  const condition = node.clause.commands.at(-1)?.command;
  const otherwise = branchAfter(condition, false, scope);
  return [
    follow(node.clause, { ...branchOf(scope), isCondition: true }, stdin),
    follow(node.then, branchAfter(condition, true, scope), stdin),
    ...[...node.elif, node.else ?? ''].map((branch) => follow(branch, otherwise, stdin)),
  ].join('');
};

const followPipeline = ({ commands }: Pipeline, scope: Scope, stdin: string): string =>
  commands.reduce(
    (input, command) => follow(command, commands.length > 1 ? forkOf(scope) : scope, input),
    stdin,
  );

const followFor = ({ name, wordlist, body }: For, scope: Scope, stdin: string): string => {
  const values = wordlist?.flatMap((word) => expandWord(word, scope)) ?? scope.variables['@'] ?? [UNKNOWN];
  return values
    .map((value) => {
      scope.variables[name.value] = [value];
      return follow(body, branchOf(scope), stdin);
    })
    .join('');
};

const followWhile = ({ kind, clause, body }: While, scope: Scope, stdin: string): string => {
  const first = clause.commands[0]?.command;
  const test = first?.type === 'Command' ? first.name?.value : undefined;
  const isEndless = kind === 'while' ? test === 'true' || test === ':' : test === 'false';
  if (isEndless && body.commands.every(({ background }) => background)) scope.trace.hasForkBomb = true;

  const inputs = test === 'read' ? stdin.trimEnd().split('\n') : [stdin];
  return inputs.map((input) => follow(clause, scope, input) + follow(body, branchOf(scope), input)).join('');
};

const followNode = (node: SyntaxNode, scope: Scope, stdin: string): string => {
  switch (node.type) {
    case 'Script':
      return followScript(node, scope, stdin);
    case 'Statement':
      return followStatement(node.command, node.background ? forkOf(scope) : scope, stdin);
    case 'Command':
      return followCommand(node, scope, stdin);
    case 'Pipeline':
      return followPipeline(node, scope, stdin);
    case 'AndOr':
      return followAndOr(node, scope, stdin);
    case 'Redirected':
      return withRedirects({ redirects: node.redirects, stdin }, scope, (input) =>
        follow(node.command, scope, input),
      );
    case 'Subshell':
      return follow(node.body, subshellOf(scope), stdin);
    case 'Function':
      scope.functions[node.name.value] = node.body;
      return '';
    case 'For':
      return followFor(node, scope, stdin);
    case 'While':
      return followWhile(node, scope, stdin);
    case 'If':
      return followIf(node, scope, stdin);
    case 'Case':
    case 'ArithmeticFor':
      return followChildren(node, branchOf(scope), stdin);
    // Words outside a command matter only for the substitutions in them.
    case 'Word':
      expandText(node, scope);
      return '';
    case 'CommandExpansion':
      expandParts([node], scope);
      return '';
    default:
      return followChildren(node, scope, stdin);
  }
};

const READERS = { bash: followSource, powershell: followPowerShell, cmd: followCmd };

/** .what = Records what the code would run and change, taking every branch, and gives what it would print. */
export const follow = (
  code: SyntaxNode | string,
  scope: Scope,
  stdin: string,
  language: Language = 'bash',
): string => {
  spend(scope.trace, STEP);
  if (++scope.depth > MAX_DEPTH) throw new RangeError(TOO_DEEP);
  const output =
    typeof code === 'string' ? READERS[language](code, scope, stdin) : followNode(code, scope, stdin);
  scope.depth--;
  return output;
};
