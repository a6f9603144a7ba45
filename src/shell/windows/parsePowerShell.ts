// Made by hand, since the parsers on npm are built on tree-sitter, whose WebAssembly takes some 400 ms to start.
// It keeps only what decides which paths a command reaches, and accepts any text.
import { MAX_DEPTH } from '../Trace';

export type Part =
  | { type: 'text'; text: string }
  | { type: 'variable'; name: string }
  /** A group is `(…)`, `$(…)` or `@(…)`. */
  | { type: 'group'; body: Pipeline[] }
  | { type: 'block'; body: Pipeline[] }
  /** A member, such as `.FullName`, follows a variable or a group. */
  | { type: 'member'; name: string };

export interface Word {
  parts: Part[];
  /** This is its text, if it has no quote, variable or bracket. */
  bare?: string;
}

/** Pipes join these commands, and each is a list of words. */
export type Pipeline = Word[][];

const BLANK = /(?:[^\S\n]|`\r?\n|<#[\s\S]*?(?:#>|$)|#[^\n]*)+/y;
const SEPARATOR = /[;\n]|&&|\|\|/y;
const PIPE = /\|\s*/y;
const OPERATOR = /[\d*]?>&\d|[\d*]?>>?|[,&]|\+?=/y;
const VARIABLE = /\$(?:\{([^}\n]{0,256})\}|((?:[a-z]+:)?\w+))/iy;
const MEMBER = /\.(\w+)/y;
const SINGLE_QUOTED = /@'\r?\n([\s\S]*?)(?:\r?\n'@|$)|['‘’]((?:[^'‘’]+|'')*)['‘’]?/y;
const BARE = /[^\s;|&,(){}'"‘’“”$`>]+|\$/y;
const ESCAPE = /`([\s\S]?)/y;

export const parsePowerShell = (source: string): Pipeline[] => {
  let at = 0;
  let depth = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(source);
    if (match) at = pattern.lastIndex;
    return match;
  };

  const takeExpansion = (): Part | undefined => {
    if (take(/\$\(/y)) return { type: 'group', body: takePipelines(')') };
    const variable = take(VARIABLE);
    if (variable) return { type: 'variable', name: variable[1] ?? variable[2] ?? '' };
    const escaped = take(ESCAPE)?.[1];
    return escaped === undefined ? undefined : { type: 'text', text: escaped === 'n' ? '\n' : escaped };
  };

  const takeDoubleQuoted = (end: RegExp): Part[] => {
    const parts: Part[] = [{ type: 'text', text: '' }];
    while (at < source.length && !take(end))
      parts.push(
        takeExpansion() ?? {
          type: 'text',
          text: take(/""|[^$`"“”\r\n]+|[\s\S]/y)?.[0].replace('""', '"') ?? '',
        },
      );
    return parts;
  };

  const takeQuoted = (): Part[] | undefined => {
    const single = take(SINGLE_QUOTED);
    if (single) return [{ type: 'text', text: single[1] ?? single[2]?.replaceAll("''", "'") ?? '' }];
    if (take(/@"\r?\n/y)) return takeDoubleQuoted(/\r?\n"@/y);
    return take(/["“”]/y) ? takeDoubleQuoted(/["“”](?!")/y) : undefined;
  };

  const takeWord = (): Word => {
    const operator = take(OPERATOR)?.[0];
    if (operator) return { parts: [{ type: 'text', text: operator }], bare: operator };
    if (take(/@?\{/y)) return { parts: [{ type: 'block', body: takePipelines('}') }] };
    // A word that starts with a quote ends with it, so `"a\"b` is two words.
    const quoted = takeQuoted();
    if (quoted) return { parts: quoted };

    const start = at;
    const parts: Part[] = take(/@?\(/y) ? [{ type: 'group', body: takePipelines(')') }] : [];
    for (;;) {
      const isValue = parts.length > 0 && parts[0]?.type !== 'text' && parts.at(-1)?.type !== 'text';
      const member = isValue && take(MEMBER)?.[1];
      if (isValue && source[at] === '=') break;
      const next = member ? { type: 'member' as const, name: member } : (takeExpansion() ?? takeQuoted());
      const text = next ? undefined : take(BARE)?.[0];
      if (!next && !text) break;
      for (const part of next ? [next].flat() : [{ type: 'text' as const, text: text ?? '' }])
        parts.push(part);
    }
    // Skip a bracket that closes nothing.
    if (at === start) at++;
    const [first] = parts;
    return { parts, bare: parts.length === 1 && first?.type === 'text' ? first.text : undefined };
  };

  const takePipelines = (closer?: string): Pipeline[] => {
    if (++depth > MAX_DEPTH) throw new RangeError('it is nested too deeply');
    const pipelines: Pipeline[] = [[[]]];
    for (take(BLANK); at < source.length && source[at] !== closer; take(BLANK)) {
      const pipeline = pipelines.at(-1) as Pipeline;
      if (take(SEPARATOR)) pipelines.push([[]]);
      else if (take(PIPE)) pipeline.push([]);
      else pipeline.at(-1)?.push(takeWord());
    }
    at++;
    depth--;
    return pipelines;
  };

  return takePipelines();
};
