import { findPythonError, type PythonNode, readPythonTree } from './pythonTree';
import type { Source } from './Run';
import {
  chainOf,
  declare,
  member,
  NOTHING,
  nameOf,
  other,
  type Parsed,
  steps,
  type Term,
  text,
} from './Term';

/** Splits nodes at each one of some name, such as a comma. */
const splitAt = (nodes: PythonNode[], separator: string): PythonNode[][] => {
  const groups: PythonNode[][] = [[]];
  for (const node of nodes)
    if (node.name === separator) groups.push([]);
    else groups.at(-1)?.push(node);
  return groups.filter((group) => group.length > 0);
};

/** Splits a compound statement into its clauses, such as `if`, `elif` and `else`. */
const clausesOf = ({ children }: PythonNode): { head: PythonNode[]; body: PythonNode }[] => {
  const bodies = children.filter(({ name }) => name === 'Body');
  return splitAt(children, 'Body').map((head, at) => ({ head, body: bodies[at] as PythonNode }));
};

const itemsOf = ({ children }: PythonNode): PythonNode[][] => splitAt(children.slice(1, -1), ',');
const unescaped = (piece: string): string =>
  piece.replace(/\\(["'\\n])/g, (_, letter) => (letter === 'n' ? '\n' : letter));

const lowerScript = (root: PythonNode, code: string): Term => {
  const textAt = (node?: PythonNode): string => (node ? code.slice(node.from, node.to) : '');
  const all = (nodes: PythonNode[]): Term[] => nodes.map(lower);
  /** Several expressions with commas between them are a tuple. */
  const tuple = (nodes: PythonNode[]): Term =>
    nodes.length < 2
      ? lower(nodes[0])
      : {
          is: 'list',
          items: splitAt(nodes, ',').map((item) => (item.length > 1 ? other(all(item)) : lower(item[0]))),
        };

  const lowerString = (node: PythonNode): Term => {
    const opening = /^\w*("""|'''|["'])/.exec(code.slice(node.from, node.from + 6)) ?? ['', ''];
    const plain = (from: number, to: number): Term => {
      const piece = unescaped(code.slice(from, to));
      return text(node.name === 'String' ? piece : piece.replace(/([{}])\1/g, '$1'));
    };
    const parts: Term[] = [];
    let from = node.from + opening[0].length;
    for (const child of node.children.filter(({ name }) => name === 'FormatReplacement')) {
      parts.push(plain(from, child.from), lower(child.children[1]));
      from = child.to;
    }
    return { is: 'concat', parts: [...parts, plain(from, node.to - (opening[1]?.length ?? 0))] };
  };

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

  const lowerImport = ({ children, from: at }: PythonNode): Term => {
    const split = children.findIndex(({ name }) => name === 'import');
    const source = children.slice(1, split).map(textAt).join('');
    const imports = splitAt(
      children.slice(split + 1).filter(({ name }) => !/^[()]$/.test(name)),
      ',',
    ).map((nodes) => {
      const [path = [], alias] = splitAt(nodes, 'as');
      return { path: path.map(textAt).join(''), alias: alias && textAt(alias[0]) };
    });
    const load = (from: string, names?: string[]): Term => ({
      is: 'import',
      from: text(from),
      by: 'import',
      names,
      at,
    });
    if (split === 0)
      return steps(
        imports.map(({ path, alias }) => {
          const [top = '', ...inner] = path.split('.');
          const nested = inner.reduceRight(
            (value: Term, key): Term => ({ is: 'record', entries: [[text(key), value]] }),
            load(path),
          );
          return alias
            ? declare(nameOf(alias), load(path))
            : declare(nameOf(top), /^(os|urllib|logging)$/.test(top) ? load(top) : nested);
        }),
      );
    const held = nameOf('<module>');
    return steps([
      declare(
        held,
        load(
          source,
          imports.map(({ path }) => path),
        ),
      ),
      ...imports.map(({ path, alias }) =>
        declare(nameOf(alias ?? path), path === '*' ? held : member(held, path, at)),
      ),
    ]);
  };

  const lowerBinary = ({ children, from: at }: PythonNode): Term => {
    const [left, right] = all([children[0], children.at(-1)] as PythonNode[]) as [Term, Term];
    const operator = children.slice(1, -1).map(textAt).join(' ');
    if (operator === 'or') return { is: 'either', options: [left, right] };
    if (operator === 'and') return { is: 'if', test: left, yes: right, no: NOTHING };
    if (operator === '+') return { is: 'concat', parts: [left, right] };
    if (operator === '/' || operator === '%')
      return {
        is: 'call',
        callee: member(left, operator === '/' ? 'joinpath' : 'format', at),
        args: [right],
        at,
      };
    if (operator === '==' && textAt(children[0]) === '__name__') return { is: 'isMain' };
    if (operator === '==' || operator === '!=')
      return { is: 'equals', left, right, isNegated: operator === '!=' };
    if (operator.endsWith('in') && left.is === 'name' && right.is === 'list') {
      const isAmong: Term = {
        is: 'either',
        options: right.items.map((item) => ({ is: 'equals', left, right: item, isNegated: false })),
      };
      return { is: 'equals', left: isAmong, right: text('true'), isNegated: operator !== 'in' };
    }
    // A test for a key is a read of that key.
    return other(
      /\bin$/.test(operator) && children[0]?.name === 'String'
        ? [{ is: 'call', callee: member(right, 'has', at), args: [left], at }]
        : [left, right],
    );
  };

  const lowerLoop = (nodes: PythonNode[], body: Term): Term => {
    const [start, middle] = ['for', 'in'].map((word) => nodes.findIndex(({ name }) => name === word)) as [
      number,
      number,
    ];
    return {
      is: 'loop',
      target: tuple(nodes.slice(start + 1, middle)),
      over: lower(nodes[middle + 1]),
      body: steps([...all(nodes.slice(middle + 2)), body]),
    };
  };

  const lowerCall = ({ children: [callee, list], from: at }: PythonNode): Term => {
    const inner = list?.children.slice(1, -1) ?? [];
    const items = inner.some(({ name }) => name === 'for') ? [inner] : splitAt(inner, ',');
    const isNamed = (item: PythonNode[]): boolean => item[1]?.name === 'AssignOp';
    const args = items
      .filter((item) => !isNamed(item))
      .map((item) =>
        item.length === 1
          ? lower(item[0])
          : other([item.length > 2 ? lowerLoop(item, lower(item[0])) : lower(item[1])]),
      );
    return {
      is: 'call',
      callee: lower(callee),
      args,
      named: items.filter(isNamed).map(([name, , value]) => [textAt(name), lower(value)]),
      at,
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
        return lowerImport(node);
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
