import { isDeepStrictEqual } from 'node:util';
import { isMap, type Node, type Pair, parseDocument, type Scalar } from 'yaml';
import { isRecord } from '../domain/values';
import { posixRelative } from '../support/paths';
import { eolOf } from '../support/text';
import { hookCommandOf, isGeneratedLine, type Place } from './hookLine';

type Config = Place & { path: string; text: string | null };

/** Each project of a monorepo has a command of its own. */
const keysOf = ({ root, from }: Place): string[] => [
  'pre-commit',
  'commands',
  root === from ? 'rhachet-hooks' : `rhachet-hooks-${posixRelative(from, root).replace(/\W+/g, '-')}`,
];

/** A literal block needs no quoting, whatever the command holds. */
const renderBlock = (keys: string[], command: string, unit = '  '): string[] =>
  [...keys.map((key) => `${key}:`), 'run: |', command].map((line, depth) => unit.repeat(depth) + line);

/** Gives the pairs along a path of keys, as far as the text has them. */
const followKeys = (text: string, keys: string[]): Pair<Scalar, Node>[] => {
  const pairs: Pair<Scalar, Node>[] = [];
  let node: unknown = parseDocument(text).contents;
  for (const name of keys) {
    const pair = isMap<Scalar, Node>(node) && node.items.find(({ key }) => key.value === name);
    if (!pair) break;
    pairs.push(pair);
    node = pair.value;
  }
  return pairs;
};

/** Gives what a config says apart from one command, or undefined if it is not valid YAML. */
const meaningWithout = (text: string, keys: string[]): unknown => {
  const document = parseDocument(text, { merge: true });
  if (document.errors.length > 0) return undefined;
  const omit = (value: unknown, [key, ...below]: string[]): unknown => {
    if (key === undefined || !isRecord(value)) return key === undefined ? null : (value ?? null);
    const { [key]: inner, ...rest } = value;
    const kept = omit(inner, below);
    const result = kept === null ? rest : { ...rest, [key]: kept };
    return Object.keys(result).length > 0 ? result : null;
  };
  return omit(document.toJS(), keys);
};

/** In flow style, or beside an anchor or a merge key, an edit by lines can change more than our command. */
const ifHarmless = (before: string, after: string, keys: string[]): string | null => {
  const meaning = meaningWithout(before, keys);
  return meaning !== undefined && isDeepStrictEqual(meaning, meaningWithout(after, keys)) ? after : null;
};

const startOf = ({ key }: Pair<Scalar, Node>): number => key.range?.[0] ?? 0;
const startOfLine = (text: string, at: number): number =>
  Math.max(text.lastIndexOf('\n', at) + 1, text.startsWith('\uFEFF') ? 1 : 0);
const endOfLine = (text: string, at: number): number => text.indexOf('\n', at) + 1 || text.length;
const isYaml = ({ path }: Config): boolean => /\.ya?ml$/.test(path);

/** Adds our command and keeps every other byte. It gives null for a config that it cannot edit safely. */
export const addToLefthook = (config: Config): string | null => {
  const [text, keys] = [config.text ?? '', keysOf(config)];
  const pairs = followKeys(text, keys);
  if (!isYaml(config) || pairs.length === keys.length) return null;
  const indentOf = (pair: Pair<Scalar, Node>): string =>
    ' '.repeat(startOf(pair) - startOfLine(text, startOf(pair)));
  const unit = /^( +)[\w"']/m.exec(text)?.[1] ?? '  ';
  const parent = pairs.at(-1);
  const sibling = isMap<Scalar, Node>(parent?.value) ? parent.value.items[0] : undefined;
  const indent = sibling ? indentOf(sibling) : parent ? indentOf(parent) + unit : '';

  const eol = eolOf(text);
  const block = renderBlock(keys.slice(pairs.length), hookCommandOf(config), unit);
  const at = parent ? endOfLine(text, startOf(parent)) : text.length;
  const head = text.slice(0, at).replace(/[^\n\uFEFF]$/, `$&${eol}`);
  return ifHarmless(text, head + block.map((line) => indent + line + eol).join('') + text.slice(at), keys);
};

/** Takes out the command that `init` wrote, with the keys above it that hold nothing else. */
export const removeFromLefthook = (config: Config): string | null => {
  const [text, keys] = [config.text ?? '', keysOf(config)];
  const pairs = followKeys(text, [...keys, 'run']);
  const run = pairs[keys.length]?.value as Scalar | undefined;
  if (!isYaml(config) || !run || !isGeneratedLine(String(run.value), config)) return config.text;
  const lastShared = pairs.findLastIndex(({ value }) => isMap(value) && value.items.length > 1);
  // A command to which someone has added an option is theirs.
  if (lastShared === keys.length - 1) return config.text;
  const start = startOfLine(text, startOf(pairs[lastShared + 1] as Pair<Scalar, Node>));
  const end = endOfLine(text, text.slice(0, run.range?.[1]).trimEnd().length);
  const comments = text.slice(start, end).match(/^ *#.*\r?\n/gm) ?? [];
  return ifHarmless(text, text.slice(0, start) + comments.join('') + text.slice(end), keys) ?? config.text;
};

/** Gives our command in the config's own syntax, for a person to add. */
export const describeForLefthook = (config: Config): string[] => {
  const [keys, run] = [keysOf(config), hookCommandOf(config)];
  if (isYaml(config)) return renderBlock(keys, run);
  if (config.path.endsWith('.toml')) return [`[${keys.join('.')}]`, `run = ${JSON.stringify(run)}`];
  return [JSON.stringify(keys.reduceRight<object>((value, key) => ({ [key]: value }), { run }))];
};
