import type { Place } from './Facts';
import type { Frame } from './Frame';
import { fork } from './Run';
import { takeStdin } from './reading';
import { anyOf, EMPTY, knownText, madeFrom, type Option, UNKNOWN, type Value } from './Value';

/** A call in Python or JavaScript, with its arguments already followed. */
export interface Call {
  frame: Frame;
  args: Value[];
  named: Map<string, Value>;
  at: number;
  place: Place;
}

export const isStdin = (option: Option): boolean =>
  option.is === 'library' && /^(sys|process|Bun|Deno)\.stdin\b/.test(option.name);

/** A program gets the same text however often it asks for it, since we do not follow it chunk by chunk. */
export const readStdin = ({ frame: { run }, place }: Pick<Call, 'frame' | 'place'>): Value => {
  const value = takeStdin(run, place);
  run.stdin = value;
  return value;
};

/** Gives an option that is passed by name in Python, or in an object in JavaScript. */
export const optionOf = ({ args, named }: Call, name: string): Value | undefined =>
  named.get(name) ??
  args
    .slice(1)
    .flat()
    .flatMap((option) => (option.is === 'record' && option.keys.has(name) ? [option.keys.get(name)] : []))[0];

export const callFunctions = (value: Value | undefined, args: Value[]): Value =>
  anyOf((value ?? []).map((option) => (option.is === 'function' ? option.call(args) : UNKNOWN)));

/** Code that we do not know may call the functions that it is given, at any time or never. */
export const callUnknown = (
  { frame: { run }, args, named }: Call,
  { item = UNKNOWN, isAfterError = run.isAfterError } = {},
): Value => {
  const given = [...args, ...named.values()];
  const functions = given.flat().filter(({ is }) => is === 'function');
  if (functions.length > 0)
    fork(run, [() => callFunctions(functions, [item]), () => EMPTY], { isInLoop: true, isAfterError });
  return madeFrom([...given, item]);
};

export const firstText = ({ args }: Call): string | null => knownText(args[0]);
