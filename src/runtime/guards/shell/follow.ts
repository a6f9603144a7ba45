import {
  type For,
  forEachChild,
  type ParsedScript,
  type Pipeline,
  parse,
  type SyntaxNode,
  type While,
} from 'unbash';
import { expandParts, expandText, expandWord } from './expandWord';
import { followCommand } from './followCommand';
import { MAX_DEPTH, MAX_HEREDOCS, STEP, spend } from './limits';
import { type Scope, subshellOf } from './Scope';
import { UNKNOWN } from './Trace';
import { withRedirects } from './withRedirects';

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
  // the parser's time is quadratic in the heredocs that one line opens
  if (source.split('\n').some((line) => line.split('<<').length > MAX_HEREDOCS))
    throw new RangeError('a line of it opens too many heredocs');
  const script = parse(source.replaceAll('\r\n', '\n'));
  const output = followScript(script, scope, stdin);
  // another shell may accept what bash's grammar does not, so what the error swallowed is read line by line
  const lines = script.errors?.[0] ? source.slice(script.errors[0].pos).split('\n').slice(1) : [];
  for (const line of lines) follow(parse(line), scope, stdin);
  return output;
};

const forkOf = (scope: Scope): Scope => ({ ...subshellOf(scope), forks: scope.forks + 1 });
const branchOf = (scope: Scope): Scope => ({ ...scope, branches: scope.branches + 1 });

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
      return follow(node.command, node.background ? forkOf(scope) : scope, stdin);
    case 'Command':
      return followCommand(node, scope, stdin);
    case 'Pipeline':
      return followPipeline(node, scope, stdin);
    case 'AndOr':
      return node.commands
        .map((command, nth) => follow(command, nth ? branchOf(scope) : scope, stdin))
        .join('');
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
    case 'Case':
    case 'ArithmeticFor':
      return followChildren(node, branchOf(scope), stdin);
    // words outside a command matter only for the substitutions in them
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

/** .what = records what the code would run and change, taking every branch; gives what it would print */
export const follow = (code: SyntaxNode | string, scope: Scope, stdin: string): string => {
  spend(scope.trace, STEP);
  if (++scope.depth > MAX_DEPTH) throw new RangeError(TOO_DEEP);
  const output = typeof code === 'string' ? followSource(code, scope, stdin) : followNode(code, scope, stdin);
  scope.depth--;
  return output;
};
