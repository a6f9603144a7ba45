import {
  findNodeAtLocation,
  type Node,
  parseTree,
  printParseErrorCode,
  stripComments,
  visit,
} from 'jsonc-parser';
import { InputError } from '../domain/errors';
import type { JsonDocument, JsonPath, JsonSyntax } from '../domain/JsonDocument';
import { MAX_JSON_DEPTH, MAX_JSON_LENGTH, MAX_JSON_VALUES } from '../domain/limits';
import { isRecord, once } from '../domain/values';
import { findConflict, indexLines } from './text';

/** Each value but the outermost follows a comma or an opening bracket. */
const countValuesAndLines = (json: string): number => {
  let [values, lines, isInString] = [0, 0, false];
  for (let at = 0; at < json.length; at += 1) {
    const character = json[at];
    if (character === '\n') lines += 1;
    else if (character === '\\') at += 1;
    else if (character === '"') isInString = !isInString;
    else if (isInString) continue;
    else if (character === ',') values += 1;
    else if ((character === '{' || character === '[') && json[at + 1] !== '}' && json[at + 1] !== ']')
      values += 1;
  }
  return Math.max(values, lines);
};

/** The size is judged on the text, since parsing such a file would take a hundred times its size in memory. */
const refuseLargeJson = ({ json, file }: { json: string; file: string }): void => {
  const refuse = (limit: string): never => {
    throw new InputError(`the file is larger than the limit of ${limit}`, {
      file,
      fix: 'check that it is the right file, and shorten it',
    });
  };
  if (json.length > MAX_JSON_LENGTH) refuse(`${MAX_JSON_LENGTH / 2 ** 20} MB of JSON`);
  if (json.length > MAX_JSON_VALUES && countValuesAndLines(json) > MAX_JSON_VALUES)
    refuse(`${MAX_JSON_VALUES} JSON values or lines`);
};

const asWords = (errorName: string): string => errorName.replace(/\B[A-Z]/g, ' $&').toLowerCase();

/** Finds the first thing that is wrong with a JSON text, and its line. It gives null for a sound text. */
const explainBadJson = ({ json, file }: { json: string; file: string }): InputError | null => {
  const conflict = findConflict({ text: json, file });
  if (conflict) return conflict;

  // The error is thrown because the visitor has no other way to stop. The visitor counts lines from 0.
  const stop = (line: number, message: string, fix: string): never => {
    throw new InputError(message, { file, line: line + 1, fix });
  };
  const open: Set<string>[] = [];
  const enter = (_offset: number, _length: number, line: number): void => {
    if (open.push(new Set()) > MAX_JSON_DEPTH)
      stop(line, `values are nested deeper than the limit of ${MAX_JSON_DEPTH} levels`, 'flatten them');
  };
  let comma = { offset: -1, line: 0 };
  try {
    visit(json, {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onSeparator: (character, offset, _length, line) => {
        if (character === ',') comma = { offset, line };
      },
      onObjectProperty: (key, _offset, _length, line) => {
        // "//" is the customary comment of a package.json, and may repeat.
        if (key !== '//' && open.at(-1)?.has(key))
          stop(line, `the key "${key}" stands twice, and the second hides the first`, 'merge the two');
        open.at(-1)?.add(key);
      },
      onComment: (_offset, _length, line) =>
        stop(line, 'a comment is not valid JSON, so the whole file goes unread', 'remove the comment'),
      onError: (code, offset, _length, line) =>
        comma.offset >= 0 && /^,\s*[\]}]$/.test(json.slice(comma.offset, offset + 1))
          ? stop(
              comma.line,
              'a trailing comma is not valid JSON, so the whole file goes unread',
              'remove the comma',
            )
          : stop(line, `this is not valid JSON: ${asWords(printParseErrorCode(code))}`, 'correct that line'),
    });
    return null;
  } catch (error) {
    return error as InputError;
  }
};

export type { JsonDocument, JsonPath };

/** Gives NaN past the depth limit, so that the result equals no count. */
const countKeys = (value: unknown, depth: number): number => {
  if (typeof value !== 'object' || value === null) return 0;
  if (depth > MAX_JSON_DEPTH) return Number.NaN;
  const children = Array.isArray(value) ? value : Object.values(value);
  let count = children === value ? 0 : children.length;
  // An iterator would allocate for each of many thousand values.
  for (let index = 0; index < children.length; index += 1)
    if (typeof children[index] === 'object') count += countKeys(children[index], depth + 1);
  return count;
};

const isEscaped = (json: string, at: number): boolean => {
  let start = at;
  while (json[start - 1] === '\\') start -= 1;
  return (at - start) % 2 === 1;
};

/** In valid JSON, the keys are the strings that a colon follows. */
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

/** The native parser is many times faster, so the one that knows positions runs only to explain or to edit. */
const parseStrictly = (input: { json: string; file: string }): unknown => {
  refuseLargeJson(input);
  let value: unknown;
  try {
    value = JSON.parse(input.json);
  } catch {
    throw explainBadJson(input) ?? new InputError('this is not valid JSON', { file: input.file });
  }
  const problem = countKeys(value, 1) === countKeysInText(input.json) ? null : explainBadJson(input);
  if (problem) throw problem;
  return value;
};

export const parseJsonDocument = (
  input: { file: string; text: string | null } & JsonSyntax,
): JsonDocument => {
  const { file, text: original } = input;
  const text = original?.trim() ? original : `${original?.startsWith('\uFEFF') ? '\uFEFF' : ''}{}\n`;
  // A blank in place of the BOM keeps every offset.
  const source = text.replace(/^\uFEFF/, ' ');
  const hasComments = input.allowsComments && /\/[/*]/.test(source);
  const bare = hasComments ? stripComments(source, ' ') : source;
  const json = input.allowsTrailingCommas
    ? bare.replace(/("(?:\\.|[^"\\])*")|,(?=\s*[\]}])/g, (_comma, string = ' ') => string)
    : bare;
  const value = parseStrictly({ json, file });
  if (!isRecord(value))
    throw new InputError('the file must hold a JSON object', {
      file,
      line: 1,
      fix: 'start it with { and end it with }',
    });

  const tree = once(() => parseTree(source, [], { allowTrailingComma: true }) as Node);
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

/** Makes an error about the value at a path, such as `hooks.Stop must be a list`. */
export const errorAt = (input: {
  document: JsonDocument;
  path: JsonPath;
  problem: string;
  fix?: string;
}): InputError =>
  new InputError(`${formatJsonPath(input.path)} ${input.problem}`, {
    file: input.document.file,
    line: input.document.lineOf(input.path),
    fix: input.fix ?? 'correct or remove that value',
  });
