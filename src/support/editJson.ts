import { findNodeAtLocation, type Node } from 'jsonc-parser';
import type { JsonDocument, JsonPath } from './JsonDocument';
import { endOf, layOutEdited } from './layOutJson';
import { applyCuts, type Cut, eolOf } from './text';

/** Holds the edits to the children of one object or list. */
interface ContainerEdit {
  removed: Set<Node>;
  items: unknown[];
  properties: Map<string, unknown>;
}

const cut = (pos: number, end: number): Cut => ({ pos, end, text: '' });
const insert = (at: number, text: string): Cut => ({ pos: at, end: at, text });

const skipBlanks = (text: string, from: number, step: 1 | -1): number => {
  let at = from;
  while (/\s/.test(text[step > 0 ? at : at - 1] ?? '')) at += step;
  return at;
};

/** Finds the comma after a child that is not the last. Comments may stand before it. */
const commaAfter = (text: string, child: Node): number => {
  const gap = /(?:\s+|\/\/.*|\/\*[\s\S]*?\*\/)*/y;
  gap.lastIndex = endOf(child);
  gap.test(text);
  return gap.lastIndex;
};

const removeChildren = ({ text }: JsonDocument, node: Node, removed: Set<Node>): Cut[] => {
  const children = node.children ?? [];
  const firstKept = children.findIndex((child) => !removed.has(child));
  return children.flatMap((child, index) => {
    if (!removed.has(child)) return [];
    const previous = children[index - 1];
    const gap = text.slice(previous ? endOf(previous) : node.offset, child.offset);
    const isLast = index === children.length - 1;
    const comma = isLast ? endOf(child) : commaAfter(text, child);
    const end = isLast ? comma : comma + 1;
    // The line break that ends a `//` comment stays, unless another one follows.
    const keepsNextBreak =
      /^\r?\n/.test(text.slice(end, end + 2)) && !removed.has(children[index + 1] as Node);
    const endsComment = gap.includes('//') && !keepsNextBreak;
    // `[a, b]` must become `[b]`, not `[ b]`.
    const leadsInline = index < firstKept && !gap.includes('\n') && !gap.includes('/');
    if (leadsInline) return [cut(child.offset, endOf(child)), cut(comma, skipBlanks(text, end, 1))];
    return [
      cut(endsComment ? child.offset : skipBlanks(text, child.offset, -1), endOf(child)),
      cut(comma, end),
    ];
  });
};

/** Lays out new children as their neighbours are laid out. */
const renderAdded = (
  document: JsonDocument,
  node: Node,
  edit: ContainerEdit,
  followsChild: boolean,
): string => {
  const { text } = document;
  const { lineAt, indentAt } = document.lines();
  const spansLines = (of: Node): boolean => lineAt(of.offset) !== lineAt(endOf(of) - 1);
  const root = document.tree();
  const last = node.children?.at(-1);
  const isInline = last ? !spansLines(node) : Boolean(root.children?.length) && !spansLines(root);
  const render = (layOut: (value: unknown) => string, colon: string): string[] => [
    ...edit.items.map(layOut),
    ...[...edit.properties].map(([key, value]) => `${JSON.stringify(key)}${colon}${layOut(value)}`),
  ];
  if (isInline) {
    const blank = /^[^:]*: /.test(text) ? ' ' : '';
    return (
      (followsChild ? blank : '') + render((value) => JSON.stringify(value), `:${blank}`).join(`,${blank}`)
    );
  }

  const eol = eolOf(document.original);
  const outer = indentAt(node.offset);
  const unit = /\n([ \t]+)"/.exec(text)?.[1] ?? '  ';
  const startsOwnLine = last && lineAt(last.offset) !== lineAt(node.offset);
  const lineStart = eol + (startsOwnLine ? indentAt(last.offset) : outer + unit);
  const added = render((value) => JSON.stringify(value, null, unit).replaceAll('\n', lineStart), ': ');
  return lineStart + added.join(`,${lineStart}`) + (spansLines(node) ? '' : eol + outer);
};

/** Gives the splices that remove and add children. They keep the commas right, and keep every comment. */
const spliceContainer = (input: { document: JsonDocument; node: Node; edit: ContainerEdit }): Cut[] => {
  const { document, node, edit } = input;
  const { text } = document;
  const children = node.children ?? [];
  const lastKept = children.findLast((child) => !edit.removed.has(child));
  const wasLast = lastKept === children.at(-1);
  const close = endOf(node) - 1;
  const contentEnd = skipBlanks(text, close, -1);
  const splices = removeChildren(document, node, edit.removed);

  const last = children.at(-1);
  const trailing = last && text[commaAfter(text, last)] === ',' ? commaAfter(text, last) : undefined;
  if (trailing && !wasLast) splices.push(cut(trailing, trailing + 1));
  if (edit.items.length + edit.properties.size > 0) {
    if (lastKept && wasLast && !trailing) splices.push(insert(endOf(lastKept), ','));
    splices.push(
      insert(contentEnd, renderAdded(document, node, edit, Boolean(lastKept)) + (trailing ? ',' : '')),
    );
  } else if (lastKept && !wasLast && !trailing) {
    const comma = commaAfter(text, lastKept);
    splices.push(cut(comma, comma + 1));
  } else if (!lastKept && !hasComment(text, node)) splices.push(cut(contentEnd, close));
  return splices;
};

/** Tells whether a comment stands between the children of an object or list. */
const hasComment = (text: string, node: Node): boolean => {
  const children = node.children ?? [];
  const starts = [node.offset, ...children.map(endOf)];
  return starts.some((start, index) =>
    text.slice(start, children[index]?.offset ?? endOf(node)).includes('/'),
  );
};

/** `set` replaces a value or adds a key, with any objects above it. `append` adds to a list that exists. */
export type JsonEdit =
  { set: JsonPath; value: unknown } | { append: JsonPath; value: unknown } | { remove: JsonPath };

/** Puts a value under the path, into objects that are being added. */
const nest = (added: Map<string, unknown>, [key, ...rest]: JsonPath, value: unknown): void => {
  const wrap = (parent: unknown, [next, ...below]: JsonPath): unknown =>
    next === undefined
      ? value
      : {
          ...(parent as object),
          [next]: wrap((parent as Record<string, unknown> | undefined)?.[next], below),
        };
  added.set(String(key), wrap(added.get(String(key)), rest));
};

/**
 * Gives the document's text after the edits, with every other byte as it was, but for line breaks that
 * Prettier would now move. The `modify` of jsonc-parser
 * would parse again for each edit, and reflow the neighbours. Paths name the document as it was read, and no
 * edit may lie inside a value that another removes.
 */
export const editJson = (input: { document: JsonDocument; edits: JsonEdit[] }): string => {
  const { document } = input;
  const splices: Cut[] = [];
  const containers = new Map<Node, ContainerEdit>();
  const editOf = (node: Node): ContainerEdit => {
    const edit = containers.get(node) ?? { removed: new Set(), items: [], properties: new Map() };
    containers.set(node, edit);
    return edit;
  };
  const nodeAt = (path: JsonPath): Node => findNodeAtLocation(document.tree(), path) as Node;

  for (const edit of input.edits) {
    if ('append' in edit) editOf(nodeAt(edit.append)).items.push(edit.value);
    else if ('remove' in edit) {
      const node = nodeAt(edit.remove);
      const child = node.parent?.type === 'property' ? node.parent : node;
      editOf(child.parent as Node).removed.add(child);
    } else {
      let depth = edit.set.length;
      while (!nodeAt(edit.set.slice(0, depth))) depth -= 1;
      const node = nodeAt(edit.set.slice(0, depth));
      if (depth < edit.set.length) nest(editOf(node).properties, edit.set.slice(depth), edit.value);
      else
        splices.push({
          pos: node.offset,
          end: node.offset + node.length,
          text: JSON.stringify(edit.value),
        });
    }
  }
  const ofContainers = [...containers].flatMap(([node, edit]) => spliceContainer({ document, node, edit }));
  return layOutEdited(document, applyCuts(document.text, splices.concat(ofContainers)));
};
