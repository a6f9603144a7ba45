import { openExpressions, splitAt } from './pythonExpressions';
import { lowerImport } from './pythonImport';
import { findPythonError, type PythonNode, readPythonTree } from './pythonTree';
import type { Source } from './Run';
import { chainOf, declare, NOTHING, nameOf, other, type Parsed, steps, type Term, text } from './Term';

/** Splits a compound statement into its clauses, such as `if`, `elif` and `else`. */
const clausesOf = ({ children }: PythonNode): { head: PythonNode[]; body: PythonNode }[] => {
  const bodies = children.filter(({ name }) => name === 'Body');
  return splitAt(children, 'Body').map((head, at) => ({ head, body: bodies[at] as PythonNode }));
};

const itemsOf = ({ children }: PythonNode): PythonNode[][] => splitAt(children.slice(1, -1), ',');
const lowerScript = (root: PythonNode, code: string): Term => {
  const { textAt, all, tuple, lowerString, lowerBinary, lowerLoop, lowerCall } = openExpressions(
    code,
    (node) => lower(node),
  );

  const lowerFunction = (node: PythonNode, isMethod: boolean): Term => {
    const list = node.children.find(({ name }) => name === 'ParamList');
    const params = splitAt(list?.children.filter(({ name }) => !/^([()]|TypeDef)$/.test(name)) ?? [], ',')
      .filter(([first]) => first?.name === 'VariableName')
      .map(([name, , fallback]): [Term, Term?] => [lower(name), fallback && lower(fallback)]);
    const [self] = isMethod ? params.splice(0, 1) : [];
    const last = node.children.at(-1) as PythonNode;
    const body: Term =
      last.name === 'Body' ? lower(last) : { is: 'return', value: lower(last), at: last.from };
    return {
      is: 'function',
      params,
      body: self ? steps([declare(self[0], nameOf('this')), body]) : body,
      text: textAt(node),
    };
  };

  const definedName = ({ children }: PythonNode): PythonNode | undefined =>
    children.find(({ name }) => name === 'VariableName');

  const lowerClass = ({ children }: PythonNode): Term => {
    const bases = children.filter(({ name }) => name === 'ArgList').flatMap(itemsOf);
    const members = (children.at(-1)?.children ?? []).flatMap((statement): [Term, Term][] => {
      const node =
        statement.name === 'DecoratedStatement' ? (statement.children.at(-1) as PythonNode) : statement;
      const key = text(textAt(definedName(node)).replace(/^__init__$/, 'constructor'));
      if (node.name === 'FunctionDefinition')
        return [[key, lowerFunction(node, !textAt(statement).startsWith('@staticmethod'))]];
      // A field of a data class is only a default, so a class's value is taken for certain under a name in capitals alone.
      return node.name === 'AssignStatement' && /^[A-Z_]+$/.test(textAt(definedName(node)))
        ? [[key, lower(node.children.at(-1))]]
        : [];
    });
    return {
      is: 'record',
      entries: [...bases.map(([base]): [null, Term] => [null, lower(base)]), ...members],
    };
  };

  const lower = (node: PythonNode | undefined): Term => {
    if (!node) return NOTHING;
    const { name, children, from: at } = node;
    switch (name) {
      case 'Script':
      case 'Body':
      case 'StatementGroup':
      case 'ExpressionStatement':
        return steps(all(children));
      case 'String':
      case 'FormatString':
        return lowerString(node);
      case 'ContinuedString':
        return { is: 'concat', parts: all(children) };
      case 'Number':
      case 'Boolean':
        return text(textAt(node).toLowerCase());
      case 'None':
        return NOTHING;
      case 'VariableName':
        return nameOf(textAt(node), at);
      case 'ParenthesizedExpression':
      case 'AwaitExpression':
        return lower(children[1]);
      case 'DecoratedStatement':
        return lower(children.at(-1));
      case 'ArrayExpression':
      case 'TupleExpression':
        return { is: 'list', items: itemsOf(node).map(tuple) };
      case 'DictionaryExpression':
        return {
          is: 'record',
          entries: itemsOf(node).map((item) => [
            item.length === 3 ? lower(item[0]) : null,
            lower(item.at(-1)),
          ]),
        };
      case 'MemberExpression': {
        const [of, second, property] = children as [PythonNode, PythonNode, PythonNode?];
        const key = property ? text(textAt(property)) : tuple(second.children.slice(1, -1));
        return { is: 'member', of: lower(of), key, at: second.from };
      }
      case 'CallExpression':
        return lowerCall(node);
      case 'BinaryExpression':
        return lowerBinary(node);
      case 'ConditionalExpression':
        return { is: 'if', test: lower(children[2]), yes: lower(children[0]), no: lower(children[4]) };
      case 'AssignStatement':
      case 'NamedExpression': {
        const sides = splitAt(
          children.filter((child) => child.name !== 'TypeDef'),
          'AssignOp',
        ).map(tuple);
        return sides.reduceRight((value, target) => declare(target, value));
      }
      case 'UpdateStatement':
        return declare(lower(children[0]), {
          is: textAt(children[1]) === '+=' ? 'concat' : 'other',
          parts: [lower(children[0]), tuple(children.slice(2))],
        });
      case 'IfStatement':
        return clausesOf(node).reduceRight(
          (no: Term, { head: [, test], body }): Term =>
            test ? { is: 'if', test: lower(test), yes: lower(body), no } : lower(body),
          NOTHING,
        );
      case 'MatchStatement': {
        const cases = (children.at(-1)?.children.slice(1) ?? []).map(
          ({ children: [, pattern, ...rest] }) => ({
            values: [
              pattern?.name === 'LiteralPattern' && rest.length === 1 ? lower(pattern.children[0]) : other(),
            ],
            body: lower(rest.at(-1)),
          }),
        );
        return chainOf(lower(children[1]), cases);
      }
      case 'ForStatement':
      case 'WhileStatement': {
        const [{ head, body }, last] = clausesOf(node) as [
          { head: PythonNode[]; body: PythonNode },
          { body: PythonNode }?,
        ];
        const loop: Term =
          name === 'ForStatement'
            ? lowerLoop(head, lower(body))
            : { is: 'loop', over: NOTHING, body: steps(all([...head, body])) };
        return steps([loop, { is: 'loop', over: NOTHING, body: lower(last?.body) }]);
      }
      case 'TryStatement': {
        const bodiesOf = (word: string): Term[] =>
          clausesOf(node).flatMap(({ head, body }) =>
            head[0]?.name === word ? steps([declare(lower(head[3]), nameOf('<error>')), lower(body)]) : [],
          );
        return steps([
          { is: 'try', body: steps([...bodiesOf('try'), ...bodiesOf('else')]), handlers: bodiesOf('except') },
          ...bodiesOf('finally'),
        ]);
      }
      case 'WithStatement': {
        const items = splitAt(
          children.slice(0, -1).filter((child) => !/^([()]|async|with)$/.test(child.name)),
          ',',
        );
        const body = steps([
          ...items.map(([value, , target]) => declare(lower(target), lower(value))),
          lower(children.at(-1)),
        ]);
        return /\bsuppress\(/.test(textAt(items[0]?.[0])) ? { is: 'try', body, handlers: [NOTHING] } : body;
      }
      case 'ReturnStatement':
      case 'RaiseStatement':
        return {
          is: name === 'ReturnStatement' ? 'return' : 'throw',
          value: name === 'ReturnStatement' ? tuple(children.slice(1)) : lower(children[1]),
          at,
        };
      case 'FunctionDefinition':
        return declare(lower(definedName(node)), lowerFunction(node, false));
      case 'LambdaExpression':
        return lowerFunction(node, false);
      case 'ClassDefinition':
        return declare(lower(definedName(node)), lowerClass(node));
      case 'ImportStatement':
        return lowerImport(node, textAt);
      case 'ScopeStatement':
        // What a function assigns to a global name is not followed, so the name may hold anything.
        return steps(
          children
            .filter((child) => child.name === 'VariableName')
            .map((child) => ({
              is: 'set',
              target: lower(child),
              value: { is: 'either', options: [lower(child), other()] },
              declares: false,
            })),
        );
      default:
        return name.includes('Comprehension')
          ? other([lowerLoop(children, lower(children[1]))])
          : other(all(children));
    }
  };
  return lower(root);
};

export const parsePython = ({ text: code }: Source): Parsed => {
  const tree = readPythonTree(code);
  const error = findPythonError(code, tree);
  return { term: error || tree.hasErrors ? null : lowerScript(tree.root, code), error };
};
