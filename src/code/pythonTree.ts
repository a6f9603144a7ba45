import { parser } from '@lezer/python';
import type { Parsed } from './Term';

/** A node of Python's syntax tree, without the comments. */
export interface PythonNode {
  name: string;
  from: number;
  to: number;
  children: PythonNode[];
}

interface PythonTree {
  root: PythonNode;
  nodes: PythonNode[];
  hasErrors: boolean;
}

const ERROR = '⚠';

/** Hides three valid forms that the parser does not know. The length stays, so each offset holds in the real code. */
const forParser = (code: string): string =>
  code
    .replace(/yield(?<=^[ \t]*yield)(?=[ \t]*(#.*)?\r?$)/gm, 'pass ')
    .replace(/\.(?<=(?<![\w.])\d{1,20}\.)(?=[ ,)\]*/+-]|$)/gm, '0')
    .replace(/\*(?<=\bfor [\w, ]{0,80}\*)(?=\w+[\w, ]{0,80} in\b)/g, ' ');

/** Gives the tree, and all its nodes in the order of the text. */
export const readPythonTree = (code: string): PythonTree => {
  const nodes: PythonNode[] = [];
  const open: PythonNode[] = [];
  parser.parse(`${forParser(code)}\n`).iterate({
    enter: ({ name, from, to }) => {
      const node = { name, from, to, children: [] };
      if (name !== 'Comment') open.at(-1)?.children.push(node);
      open.push(node);
      nodes.push(node);
    },
    leave: () => void open.pop(),
  });
  return { root: nodes[0] as PythonNode, nodes, hasErrors: nodes.some(({ name }) => name === ERROR) };
};

type PythonError = Parsed['error'];

// Each match is a comment, a string, a quote that opens none, or a bracket.
const TOKEN =
  /#.*|"""(?:[^\\]|\\[\s\S])*?"""|'''(?:[^\\]|\\[\s\S])*?'''|"(?!"")(?:[^"\\\n]|\\[\s\S])*"|'(?!'')(?:[^'\\\n]|\\[\s\S])*'|["'()[\]{}]/g;
const CLOSING: Record<string, string> = { '(': ')', '[': ']', '{': '}' };

/** Finds a string or a bracket that is not closed. It gives up at a formatted string that may hold quotes or line ends, as newer ones can. */
const findUnclosed = (code: string): PythonError => {
  const open: { at: number; bracket: string }[] = [];
  for (const { 0: token, index: at } of code.matchAll(TOKEN)) {
    if (/^["']/.test(token) && /\b(r?[ft]|[ft]r)$/i.test(code.slice(Math.max(0, at - 3), at))) {
      const inner = token.length > 1 ? token : (code.slice(at, at + 500).split('\n')[0] as string);
      if (inner.replaceAll('{{', '').split('{').length > inner.replaceAll('}}', '').split('}').length)
        return undefined;
    }
    if (token.length > 1 || token === '#') continue;
    if (token === '"' || token === "'") return { at, message: 'a string is never closed' };
    if (CLOSING[token]) open.push({ at, bracket: token });
    else if (CLOSING[open.pop()?.bracket ?? ''] !== token)
      return { at, message: `"${token}" closes nothing` };
  }
  const last = open.at(-1);
  return last && { at: last.at, message: `"${last.bracket}" is never closed` };
};

/** The parser takes any indentation, so the statements of each block are compared here. */
const findBadIndent = (code: string, nodes: PythonNode[]): PythonError => {
  for (const { name, children } of nodes) {
    if (name !== 'Script' && name !== 'Body') continue;
    let expected = name === 'Script' ? '' : undefined;
    for (const { from: at, name: kind } of children) {
      const indent = code.slice(code.lastIndexOf('\n', at - 1) + 1, at);
      if (kind === ':' || /[^ ]/.test(indent) || code[at - indent.length - 2] === '\\') continue;
      expected ??= indent;
      if (indent !== expected) return { at, message: 'the line is not indented as its block is' };
    }
  }
  return undefined;
};

const BLOCK = /^(If|For|While|Try|With)Statement$|^(Function|Class)Definition$/;

/** Finds a header with no indented line below it, and a `try` with nothing after its block. */
const findUnfinished = (code: string, { nodes, hasErrors }: PythonTree): PythonError => {
  for (const { name, from: at, children } of nodes) {
    if (!BLOCK.test(name)) continue;
    const bodies = children.filter((child) => child.name === 'Body');
    if (name === 'TryStatement' && bodies.length === 1 && !hasErrors)
      return { at, message: '"try" has neither "except" nor "finally"' };
    const indent = code.slice(code.lastIndexOf('\n', at - 1) + 1, at);
    const isEmpty = ({ from, children: inner }: PythonNode): boolean => {
      if (inner.some((child) => child.name !== ':' && child.name !== ERROR)) return false;
      const below = /^:(?:[ ]*(?:#.*)?\n)+( *)[^\s#]/.exec(code.slice(from, from + 2000))?.[1];
      return below !== undefined && /^ *$/.test(indent) && below.length <= indent.length;
    };
    const empty = bodies.find(isEmpty);
    if (empty) return { at: empty.from, message: 'no indented block follows this line' };
  }
  return undefined;
};

const findBadLine = (code: string, nodes: PythonNode[]): PythonError => {
  const lineAt = (at: number): string =>
    code
      .slice(code.lastIndexOf('\n', at - 1) + 1, (code.indexOf('\n', at) + 1 || code.length + 1) - 1)
      .trim();
  const error = nodes.find(({ name }) => name === ERROR);
  const print = nodes.find(
    ({ name, from }) => name === 'PrintStatement' && /^print +["'\w]/.test(code.slice(from, from + 20)),
  );
  if (print && !error && !/^#!.*python2/.test(code))
    return {
      at: print.from,
      message: 'print needs parentheses',
      corrected: lineAt(print.from).replace(/print +(.*)/, 'print($1)'),
    };
  if (!error) return undefined;
  const marker = /^<{7} [\s\S]*?^={7}$/m.exec(code);
  if (marker) return { at: marker.index, message: 'a merge conflict is not resolved' };
  const block = nodes.findLast(
    ({ name, from, to }) => BLOCK.test(name) && from < error.from && error.from <= to,
  );
  const line = lineAt(error.from);
  // A whole header stands on the line, and has no colon outside its brackets and strings.
  const bare = line
    .replace(TOKEN, (token) => (token.length > 1 ? '' : token))
    .replace(/\(.*\)|\[.*\]|\{.*\}/g, '');
  const isHeader =
    /^(async )?(def|class|if|elif|else|for|while|try|except|finally|with)\b[^:([{)\]}\\]*$/.test(bare);
  const isOutside = block && !findUnclosed(code.slice(block.from, error.from));
  if (isHeader && isOutside)
    return { at: error.from, message: 'a colon is missing', corrected: `${line.replace(/\s+#.*/, '')}:` };
  return undefined;
};

/** .what = Finds an error that no version of Python 3 accepts. The parser's own errors may be newer syntax, so they prove nothing. */
export const findPythonError = (code: string, tree: PythonTree): PythonError =>
  findUnclosed(code) ??
  findBadLine(code, tree.nodes) ??
  findUnfinished(code, tree) ??
  (tree.hasErrors ? undefined : findBadIndent(code, tree.nodes));
