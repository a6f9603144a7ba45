import { findNodeAtLocation, type Node, parseTree, stripComments } from 'jsonc-parser';
import { DoubtError } from '../errors';
import { isRecord } from '../isRecord';
import { MAX_JSON_DEPTH } from '../limits';
import { once } from '../once';
import { indexLines, type LineIndex } from '../text/indexLines';
import { explainBadJson } from './explainBadJson';
import { refuseLargeJson } from './refuseLargeJson';

export type JsonPath = (string | number)[];

/** a JSON file that holds an object, with what it takes to point at its lines and to edit it in place */
export interface JsonDocument {
  file: string;
  /** as it was read; null for an absent file */
  original: string | null;
  /** the original, or `{}` where that is absent or blank */
  text: string;
  value: Record<string, unknown>;
  tree(): Node;
  lines(): LineIndex;
  /** the line of the deepest part of the path that exists; null for an absent file */
  lineOf(path: JsonPath): number | null;
}

/** NaN past the depth limit, which then equals no count */
const countKeys = (value: unknown, depth: number): number => {
  if (typeof value !== 'object' || value === null) return 0;
  if (depth > MAX_JSON_DEPTH) return Number.NaN;
  const children = Array.isArray(value) ? value : Object.values(value);
  let count = children === value ? 0 : children.length;
  // an iterator would allocate for each of many thousand values
  for (let index = 0; index < children.length; index += 1)
    if (typeof children[index] === 'object') count += countKeys(children[index], depth + 1);
  return count;
};

const isEscaped = (json: string, at: number): boolean => {
  let start = at;
  while (json[start - 1] === '\\') start -= 1;
  return (at - start) % 2 === 1;
};

/** in valid JSON, the keys are the strings that a colon follows */
const countKeysInText = (json: string): number => {
  let count = 0;
  for (let at = json.indexOf('"'); at >= 0; at = json.indexOf('"', at)) {
    do at = json.indexOf('"', at + 1);
    while (json[at - 1] === '\\' && isEscaped(json, at));
    do at += 1;
    while (json.charCodeAt(at) <= 32);
    if (json[at] === ':') count += 1;
  }
  return count;
};

/** the native parser is many times faster, so the one that knows positions runs only to explain or to edit */
const parseStrictly = (input: { json: string; file: string }): unknown => {
  refuseLargeJson(input);
  let value: unknown;
  try {
    value = JSON.parse(input.json);
  } catch {
    throw explainBadJson(input) ?? new DoubtError('this is not valid JSON', { file: input.file });
  }
  const problem = countKeys(value, 1) === countKeysInText(input.json) ? null : explainBadJson(input);
  if (problem) throw problem;
  return value;
};

export const parseJsonDocument = (input: {
  file: string;
  text: string | null;
  allowsComments?: boolean;
}): JsonDocument => {
  const { file, text: original } = input;
  const text = original?.trim() ? original : `${original?.startsWith('\uFEFF') ? '\uFEFF' : ''}{}\n`;
  // a blank in place of the BOM keeps every offset
  const source = text.replace(/^\uFEFF/, ' ');
  const hasComments = input.allowsComments && /\/[/*]/.test(source);
  const value = parseStrictly({ json: hasComments ? stripComments(source, ' ') : source, file });
  if (!isRecord(value))
    throw new DoubtError('the file must hold a JSON object', {
      file,
      line: 1,
      mend: 'start it with { and end it with }',
    });

  const tree = once(() => parseTree(source) as Node);
  const lines = once(() => indexLines(text));
  const lineOf = (path: JsonPath): number | null => {
    if (original === null) return null;
    const node = findNodeAtLocation(tree(), path);
    return node ? lines().lineAt(node.offset) : lineOf(path.slice(0, -1));
  };
  return { file, original, text, value, tree, lines, lineOf };
};

export const formatJsonPath = (path: readonly unknown[]): string =>
  path.map((key, index) => (typeof key === 'number' ? `[${key}]` : `${index ? '.' : ''}${key}`)).join('');

/** a doubt about the value at a path, such as `hooks.Stop must be a list` */
export const doubtAt = (input: {
  document: JsonDocument;
  path: JsonPath;
  problem: string;
  mend?: string;
}): DoubtError =>
  new DoubtError(`${formatJsonPath(input.path)} ${input.problem}`, {
    file: input.document.file,
    line: input.document.lineOf(input.path),
    mend: input.mend ?? 'correct or remove that value',
  });
