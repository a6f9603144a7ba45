import { posix } from 'node:path';
import type { ParameterExpansionPart, ParsedScript, Redirection, Word, WordPart } from 'unbash';
import { type Context, fork, type Run, type Sink, type Source } from './Run';
import { countArguments, readVariable, takeStdin } from './reading';
import type { Shell } from './shellBuiltins';
import { skip } from './sources';
import {
  anyOf,
  concat,
  fixed,
  HOLE,
  joinWith,
  knownText,
  madeFrom,
  mapText,
  textOf,
  UNKNOWN,
  type Value,
} from './Value';

/** Where a piece of a shell script stands. */
export interface Frame {
  shell: Shell;
  run: Run;
  source: Source;
  /** Follows the commands of `$(…)`, collects what they print, and gives their status. */
  substitute(frame: Frame, script: ParsedScript, output: Value[]): Value;
}

const readParameter = ({ run, shell, source }: Frame, name: string, at: number): Value | undefined => {
  if (name === '?') return shell.status;
  if (name === '#') return shell.isInFunction ? UNKNOWN : countArguments(run, source.placeAt(at));
  if (name === '0' || name === 'BASH_SOURCE')
    return textOf((name === '0' ? run.script : source.file) ?? HOLE);
  if (name === '@' || name === '*') return run.args ? joinWith(run.args, ' ') : UNKNOWN;
  if (shell.isInFunction && /^\d$/.test(name)) return run.args ? run.args[Number(name) - 1] : UNKNOWN;
  return /^\w/.test(name) ? readVariable(run, name, source.placeAt(at)) : UNKNOWN;
};

const expandParameter = (
  frame: Frame,
  { parameter, operation, prefix, pos, text }: ParameterExpansionPart,
): Value => {
  const value = readParameter(frame, parameter, pos);
  const isArgument = /^\d$/.test(parameter);
  if (prefix) return UNKNOWN;
  if (!operation) return value ?? (isArgument ? fixed('') : UNKNOWN);
  // Taking off `./`, or turning backslashes into slashes, leaves an absolute path as it is.
  if (value?.some(({ is }) => is === 'input') && /^\$\{\w+(#\.\/|\/\/\\\\\/\\?\/)\}$/.test(text))
    return value;
  if (operation.type === 'Remove' && operation.operator === '%' && operation.operand.text === '/*')
    return mapText(value ?? UNKNOWN, (path) => (path.includes(HOLE) ? HOLE : posix.dirname(path)));
  if (operation.type !== 'Default' || operation.operator.endsWith('+')) return madeFrom([value ?? []]);
  if (knownText(value) || operation.operator.endsWith('?')) return value ?? UNKNOWN;
  // A variable that nothing here sets is taken to have its default, but a person may have set it.
  const fallback = fork(frame.run, [() => expand(frame, operation.operand), () => []]);
  return anyOf([value ?? (isArgument ? [] : UNKNOWN), fallback]);
};

const expandPart = (frame: Frame, part: WordPart): Value => {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
    case 'Glob':
      return textOf(part.value);
    case 'DoubleQuoted':
      return concat(part.parts.map((inner) => expandPart(frame, inner)));
    case 'SimpleExpansion':
      return (
        readParameter(frame, part.text.slice(1), part.pos) ?? (/^\$\d/.test(part.text) ? fixed('') : UNKNOWN)
      );
    case 'ParameterExpansion':
      return expandParameter(frame, part);
    case 'CommandExpansion':
    case 'ProcessSubstitution': {
      const { script } = part;
      if (/^\$\(\s*<\s*\/dev\/stdin/.test(part.text))
        return takeStdin(frame.run, frame.source.placeAt(part.pos));
      if (!script) return UNKNOWN;
      const output: Value[] = [];
      frame.shell.status = frame.substitute(frame, script, output);
      return output.length > 0 && part.type === 'CommandExpansion' ? anyOf(output) : madeFrom(output);
    }
    default:
      return UNKNOWN;
  }
};

export const expand = (frame: Frame, word: Pick<Word, 'parts' | 'value'> | undefined): Value =>
  word?.parts ? concat(word.parts.map((part) => expandPart(frame, part))) : textOf(word?.value ?? '');

/** Gives the words that one word becomes. Only `$@`, and a variable that holds a whole command, give several. */
export const split = (frame: Frame, word: Word): Value[] => {
  if (/^"?\$\{?@\}?"?$/.test(word.text)) return frame.run.args ?? [UNKNOWN];
  const value = expand(frame, word);
  const text = /^\$\{?\w+\}?$/.test(word.text) && !/_(DIR|ROOT)/.test(word.text) ? knownText(value) : null;
  return text?.includes(' ') && text[0] !== '/' ? text.split(/ +/).map(textOf) : [value];
};

/** Gives the streams as they are after a command's redirections. */
export const redirect = (frame: Frame, redirects: readonly Redirection[]): Partial<Context> => {
  const { run } = frame;
  const streams: Partial<Context> = {};
  const sinkOf = (name: string | null): Sink => {
    if (name === '1' || name === '/dev/stdout') return streams.stdout ?? run.stdout;
    if (name === '2' || name === '/dev/stderr') return streams.stderr ?? run.stderr;
    // Another descriptor may be a saved copy of either stream.
    if (/^\d$/.test(name ?? '')) skip(run, null, 'language');
    return name === '/dev/null' || name === '-' ? 'nowhere' : 'file';
  };
  for (const each of redirects) {
    const descriptor =
      each.descriptor?.type === 'FileDescriptor' ? each.descriptor.value : each.descriptor ? 3 : undefined;
    const target = expand(
      frame,
      each.type === 'HereDoc' ? { parts: each.body.parts, value: each.body.text } : each.target,
    );
    if ((descriptor ?? 0) > 2) continue;
    if (each.type !== 'Redirect') streams.stdin = target;
    else if (each.operator[0] === '<')
      streams.stdin = /^(0|\/dev\/stdin)$/.test(knownText(target) ?? '') ? run.stdin : madeFrom([target]);
    else {
      const sink = sinkOf(knownText(target));
      if (sink === 'file') run.facts.hasEffects = true;
      if (descriptor !== 2) streams.stdout = sink;
      if (descriptor === 2 || each.operator[0] === '&') streams.stderr = sink;
    }
  }
  return streams;
};
