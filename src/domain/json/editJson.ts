import { findNodeAtLocation, type Node } from 'jsonc-parser';
import type { JsonDocument, JsonPath } from './JsonDocument';
import { type ContainerEdit, type Splice, spliceContainer } from './spliceContainer';

/** `set` replaces a value or adds a key, with any objects above it; `append` adds to a list that exists */
export type JsonEdit =
  { set: JsonPath; value: unknown } | { append: JsonPath; value: unknown } | { remove: JsonPath };

const applySplices = (text: string, splices: Splice[]): string => {
  let result = '';
  let cursor = 0;
  for (const splice of splices.sort((a, b) => a.start - b.start)) {
    result += text.slice(cursor, splice.start) + splice.text;
    cursor = Math.max(cursor, splice.end);
  }
  return result + text.slice(cursor);
};

/** puts a value under the path, into objects that are being added */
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
 * .what = the document's text after the edits, with every other byte as it was
 * .why = jsonc-parser's own `modify` parses again for each edit, and reflows the neighbours
 * .note = paths name the document as it was read, and no edit may lie inside a value that another removes
 */
export const editJson = (input: { document: JsonDocument; edits: JsonEdit[] }): string => {
  const { document } = input;
  const splices: Splice[] = [];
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
          start: node.offset,
          end: node.offset + node.length,
          text: JSON.stringify(edit.value),
        });
    }
  }
  const ofContainers = [...containers].flatMap(([node, edit]) => spliceContainer({ document, node, edit }));
  return applySplices(document.text, splices.concat(ofContainers));
};
