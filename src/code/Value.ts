import type { Exit } from './Facts';

/** This stands in a text for a piece that only a run would tell. */
export const HOLE = '\0';

/** This is an unknown text that is surely no answer to the agent, such as the output of `git status`. */
export const OUTPUT = HOLE + HOLE;

/** One thing that an expression may be. Numbers and booleans are texts, and null is the empty text. */
export type Option =
  /** A fixed text is an argument of the hook or its event's name, so a test of it has one outcome. */
  | { is: 'text'; text: string; isFixed?: boolean; check?: string }
  /** The hook's input or a field of it, whether it is parsed yet or not. */
  | { is: 'input'; path: string[] }
  | { is: 'record'; keys: Map<string, Value> }
  | { is: 'list'; items: Value[] }
  /** Something of the language or of a library, by its dotted name. */
  | { is: 'library'; name: string }
  | { is: 'function'; call(args: Value[], named?: Map<string, Value>, self?: Value): Value }
  /** `since` counts the prints that had been made when the status was handed on. */
  | { is: 'status'; exit: Exit; since: number };

/** All that an expression may be. */
export type Value = Option[];

export const textOf = (text: string): Value => [{ is: 'text', text }];
export const fixed = (text: string): Value => [{ is: 'text', text, isFixed: true }];
export const UNKNOWN = textOf(HOLE);
export const EMPTY = textOf('');
export const INPUT: Value = [{ is: 'input', path: [] }];

export const recordOf = (keys: Record<string, Value>): Value => [
  { is: 'record', keys: new Map(Object.entries(keys)) },
];

// These two limits keep the work in step with the size of the script.
const MOST_OPTIONS = 40;
const LONGEST_TEXT = 4000;

const isSame = (a: Option, b: Option): boolean => {
  if (a.is === 'text' && b.is === 'text')
    return a.text === b.text && a.isFixed === b.isFixed && a.check === b.check;
  return a === b || (a.is === 'input' && b.is === 'input' && a.path.join() === b.path.join());
};

export const anyOf = (values: Value[]): Value => {
  if (values.length === 1) return values[0] as Value;
  const options: Option[] = [];
  for (const value of values)
    for (const option of value)
      if (!options.some((each) => isSame(each, option))) {
        if (options.length === MOST_OPTIONS) options[0] = UNKNOWN[0] as Option;
        else options.push(option);
      }
  return options;
};

export const isWholeInput = (option: Option): boolean => option.is === 'input' && option.path.length === 0;

export const spell = (option: Option): string => {
  if (option.is === 'status') return String(option.exit.code ?? HOLE);
  return option.is === 'text' ? option.text : HOLE;
};

/** Gives the one text that a value has, or null where it may be several or has a hole. */
export const knownText = (value: Value | undefined): string | null => {
  const text = value?.length === 1 ? spell(value[0] as Option) : HOLE;
  return text.includes(HOLE) ? null : text;
};

/** Gives every text that a value may have, or null where one of them has a hole. */
export const knownTexts = (value: Value): string[] | null => {
  const texts = value.map(spell);
  return texts.length === 0 || texts.some((text) => text.includes(HOLE)) ? null : texts;
};

export const fixedText = (value: Value): string | undefined => {
  const [option] = value;
  return value.length === 1 && option?.is === 'text' && option.isFixed ? option.text : undefined;
};

export const checkIn = (value: Value): string | undefined =>
  value.find((option): option is Option & { is: 'text' } => option.is === 'text' && Boolean(option.check))
    ?.check;

// `flat` would take as long as the rest of a step.
const checkAmong = (values: Value[]): string | undefined => checkIn(values.find(checkIn) ?? EMPTY);

/** Gives an unknown text that is made from some values, and so may still hold a check's report. */
export const madeFrom = (values: Value[]): Value => {
  const check = checkAmong(values);
  return check ? [{ is: 'text', text: HOLE, check }] : UNKNOWN;
};

export const mapText = (value: Value, change: (text: string) => string): Value =>
  anyOf(value.map((option) => [{ is: 'text', text: change(spell(option)), check: checkIn([option]) }]));

export const concat = (values: Value[]): Value => {
  const parts = values.filter((value) => value.length > 0 && knownText(value) !== '');
  if (parts.length < 2) return parts[0] ?? EMPTY;
  // The input stays itself when its chunks are joined, or a line end is added.
  if (parts.some((part) => part.some(isWholeInput)))
    if (parts.every((part) => part.some((option) => isWholeInput(option) || !spell(option).trim())))
      return INPUT;
  const check = checkAmong(parts);
  let texts = [''];
  for (const part of parts) {
    const pieces = texts.length * part.length > MOST_OPTIONS / 2 ? [HOLE] : part.map(spell);
    const joined: string[] = [];
    for (const text of texts) for (const piece of pieces) joined.push(text + piece);
    texts = joined.map((text) => (text.length > LONGEST_TEXT ? text.slice(0, LONGEST_TEXT) + HOLE : text));
  }
  return [...new Set(texts)].map((text) => ({ is: 'text', text, check }));
};

export const joinWith = (values: Value[], separator: string): Value =>
  concat(values.flatMap((value, at) => (at > 0 ? [textOf(separator), value] : [value])));

/** Writes a value as JSON. Strings are cut short, since only the keys and the short words of an answer are judged. */
export const toJson = (value: Value, depth = 0): Value =>
  anyOf(
    value.map((option): Value => {
      if (option.is === 'input' && depth === 0) return [option];
      if (option.is !== 'record' || depth > 2) {
        const text = spell(option);
        return textOf(text === HOLE ? HOLE : `"${text.slice(0, 40).replace(/["\\\n]/g, ' ')}"`);
      }
      const entries = Array.from(option.keys, ([key, inner]) =>
        concat([textOf(`"${key}":`), toJson(inner, depth + 1)]),
      );
      return concat([textOf('{'), joinWith(entries, ','), textOf('}')]);
    }),
  );
