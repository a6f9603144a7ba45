// Teams run `prettier --check` on every file, so we break lines in JSON where Prettier's defaults do.
// Prettier itself is many times the size of this whole product, and takes longer to load than a sync takes.
import { findNodeAtLocation, type Node, parseTree, stripComments } from 'jsonc-parser';
import { isRoleAuthor } from '../domain/author';
import type { JsonDocument } from './JsonDocument';
import { applyCuts, type Cut, eolOf } from './text';

const WIDTH = 80;
// Laying out takes a second parse, which a file beyond this length has no memory to spare for.
const MOST_LAID_OUT = 4 * 1024 * 1024;
const TAKES_TWO_COLUMNS = /[\t\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uff01-\uff60]/g;

// Only a list of something else than objects, or an object on one line, can need another layout than JSON.stringify gives.
const MAY_MOVE = /\[(?!\r?\n\s*\{\r?\n)|\{ ?"/;

export const endOf = (node: Node): number => node.offset + node.length;

const isOwnedEntry = (node: Node): boolean => isRoleAuthor(findNodeAtLocation(node, ['author'])?.value);

/** Gives a function that prints a node of the text. `tail` is what follows the node on its line. */
const printerOf = (input: {
  file: string;
  text: string;
  unit: string;
  eol: string;
  keepsOwned?: boolean;
}) => {
  const { text, unit, eol } = input;
  // Prettier writes a package.json as npm does, with every value on a line of its own.
  const isAlwaysBroken = /(^|\/)package\.json$/.test(input.file);
  const lastComma = input.file.endsWith('.jsonc') ? ',' : '';
  const rawOf = (node: Node): string => text.slice(node.offset, endOf(node));

  const mustBreak = ({ type, offset }: Node, children: Node[]): boolean =>
    isAlwaysBroken ||
    (type === 'object'
      ? text.slice(offset, children[0]?.offset).includes('\n')
      : children.length > 1 &&
        children.every((child) => child.type === children[0]?.type && (child.children?.length ?? 0) > 1));

  /** A line break in the result shows that the node cannot stand on one line. */
  const inline = (node: Node): string => {
    const { type, children } = node;
    if (!children) return rawOf(node);
    if (type === 'property') return children.map(inline).join(': ');
    if (children.length === 0) return type === 'array' ? '[]' : '{}';
    if (mustBreak(node, children)) return '\n';
    const inner = children.map(inline).join(', ');
    return type === 'array' ? `[${inner}]` : `{ ${inner} }`;
  };

  const print = (node: Node, indent: string, tail: string): string => {
    const [key, value = node] = node.type === 'property' ? (node.children ?? []) : [];
    const head = key ? `${rawOf(key)}: ` : '';
    const { children } = value;
    if (input.keepsOwned && isOwnedEntry(value)) return head + rawOf(value);
    const flat = head + inline(value);
    if (!children?.length) return flat;
    if (!flat.includes('\n') && (indent + flat + tail).replace(TAKES_TWO_COLUMNS, '..').length <= WIDTH)
      return flat;
    const lines = children.map((child, index) => {
      const next = children[index + 1];
      const comma = next ? ',' : lastComma;
      const keepsBlankLine = next && !isAlwaysBroken && /\n\s*\n/.test(text.slice(endOf(child), next.offset));
      return indent + unit + print(child, indent + unit, comma) + comma + (keepsBlankLine ? eol : '');
    });
    return [head + text[value.offset], ...lines, indent + text[endOf(value) - 1]].join(eol);
  };
  return print;
};

/** The text of a JSON file that is wholly ours. */
export const formatJsonFile = (value: object, eol = '\n'): string => {
  const text = JSON.stringify(value, null, 2);
  if (!MAY_MOVE.test(text)) return `${text}\n`.replaceAll('\n', eol);
  return printerOf({ file: '', text, unit: '  ', eol })(parseTree(text) as Node, '', '') + eol;
};

/**
 * .what = An edited text, in which each part that we added, or that had Prettier's layout, has that layout.
 * .why = An edit can make a list too long for its line, or short enough for one. Any other layout is the team's, and stays.
 */
export const layOutEdited = (document: JsonDocument, edited: string): string => {
  const mayMove = (text: string): boolean => document.file.endsWith('.jsonc') || MAY_MOVE.test(text);
  if (edited.length > MOST_LAID_OUT || !mayMove(edited)) return edited;
  const style = {
    file: document.file,
    unit: /\n([ \t]+)"/.exec(edited)?.[1] ?? '  ',
    eol: eolOf(document.original),
  };
  const cutOf = (text: string, node: Node, keepsOwned = false): Cut & { isSame: boolean } => {
    const [pos, end] = [node.offset, endOf(node)];
    const raw = text.slice(pos, end);
    const indent = node.parent ? style.unit : '';
    const isPlain = stripComments(raw) === raw;
    const laidOut = isPlain
      ? printerOf({ ...style, text, keepsOwned })(node, indent, text[end] === ',' ? ',' : '')
      : raw;
    return { pos, end, text: laidOut, isSame: isPlain && laidOut === raw };
  };

  // In a file of many lines, each key is judged on its own, so that a comment or an odd layout spoils no other.
  const tree = document.tree();
  const isByKey = document.text.slice(tree.offset, tree.children?.[0]?.offset ?? endOf(tree)).includes('\n');
  const partsOf = (root: Node): Map<unknown, Node> =>
    new Map(isByKey ? root.children?.map((part) => [part.children?.[0]?.value, part]) : [[null, root]]);
  const before = partsOf(tree);
  const root = parseTree(edited.replace(/^\uFEFF/, ' '), [], { allowTrailingComma: true }) as Node;
  const cuts = [...partsOf(root)].flatMap(([key, node]) => {
    const old = before.get(key);
    const withTail = (text: string, part: Node): string => text.slice(part.offset, endOf(part) + 1);
    const text = withTail(edited, node);
    if (!mayMove(text) || (old && withTail(document.text, old) === text)) return [];
    // rhachet lays out a role's entries anew, so their layout says nothing of the team's.
    return !old || cutOf(document.text, old, true).isSame ? cutOf(edited, node) : [];
  });
  return applyCuts(edited, cuts);
};
