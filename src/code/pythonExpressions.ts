import type { PythonNode } from './pythonTree';
import { member, NOTHING, orderOf, other, steps, type Term, text } from './Term';

/** Splits nodes at each one of some name, such as a comma. */
export const splitAt = (nodes: PythonNode[], separator: string): PythonNode[][] => {
  const groups: PythonNode[][] = [[]];
  for (const node of nodes)
    if (node.name === separator) groups.push([]);
    else groups.at(-1)?.push(node);
  return groups.filter((group) => group.length > 0);
};

const unescaped = (piece: string): string =>
  piece.replace(/\\(["'\\n])/g, (_, letter) => (letter === 'n' ? '\n' : letter));

/** .what = The helpers that turn Python's strings, operators, loops and calls into terms. `lower` does so for their parts. */
export const openExpressions = (code: string, lower: (node: PythonNode | undefined) => Term) => {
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
    if (/^[<>]=?$/.test(operator)) return orderOf(left, operator, right);
    if (operator.endsWith('in') && left.is === 'name' && right.is === 'list') {
      const isAmong: Term = {
        is: 'either',
        options: right.items.map((item) => ({ is: 'equals', left, right: item, isNegated: false })),
      };
      return { is: 'equals', left: isAmong, right: text('true'), isNegated: operator !== 'in' };
    }
    if (!/\bin$/.test(operator) || children[0]?.name !== 'String') return other([left, right]);
    // A test for a key is a read of that key.
    const has: Term = { is: 'call', callee: member(right, 'has', at), args: [left], at };
    return { is: 'equals', left: has, right: text('true'), isNegated: operator !== 'in' };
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

  return { textAt, all, tuple, lowerString, lowerBinary, lowerLoop, lowerCall };
};
