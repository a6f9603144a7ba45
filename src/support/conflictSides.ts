import { type Node, parse, parseTree } from 'jsonc-parser';
import { type InputError, isInputError } from '../domain/errors';
import { parseJsonDocument } from './JsonDocument';
import { endOf } from './layOutJson';
import { applyCuts, type Cut, findConflict } from './text';

type Side = 'ours' | 'theirs';

// `|` opens the common ancestor's part, which the styles diff3 and zdiff3 add.
const MARKER = /^(?:([<|>])\1{6,}(?: .*)?|(=)={6,})\r?\n?$/;
const PART_AFTER = { '<': 'ours', '|': 'base', '=': 'theirs', '>': 'both' } as const;

const sideOf = (text: string, side: Side): string | null => {
  let part = 'both';
  const lines = text.split(/(?<=\n)/).filter((line) => {
    const marker = MARKER.exec(line);
    if (marker) part = PART_AFTER[(marker[1] ?? marker[2]) as keyof typeof PART_AFTER];
    return !marker && (part === 'both' || part === side);
  });
  return part === 'both' ? lines.join('') : null;
};

/** Gives the cuts that move the items of an object's repeated lists into the first list with that key. */
const joinLists = (text: string, object: Node | undefined): Cut[] => {
  const properties = (object?.type === 'object' && object.children) || [];
  const lastItems = new Map<string, Node>();
  return properties.flatMap((property, index) => {
    const [key, list] = property.children ?? [];
    const last = list?.type === 'array' && list.children?.at(-1);
    if (!key || !list || !last) return [];
    const earlier = lastItems.get(key.value);
    if (!earlier) lastItems.set(key.value, last);
    if (!earlier) return [];
    return [
      { pos: endOf(earlier), end: endOf(earlier), text: `,${text.slice(list.offset + 1, endOf(last))}` },
      { pos: endOf(properties[index - 1] as Node), end: endOf(property), text: '' },
    ];
  });
};

/** Gives null where the text is no valid JSON, even after its repeated lists are joined. */
const withJoinedLists = (file: string, taken: string | null): string | null => {
  if (taken === null) return null;
  try {
    const root = parseTree(taken.replace(/^\uFEFF/, ' '));
    const objects = [root, ...(root?.children ?? []).map(({ children }) => children?.[1])];
    const text = applyCuts(
      taken,
      objects.flatMap((object) => joinLists(taken, object)),
    );
    parseJsonDocument({ file, text, allowsComments: true });
    return text;
  } catch (error) {
    // The parser's stack overflows on values that are nested without end.
    if (isInputError(error) || error instanceof RangeError) return null;
    throw error;
  }
};

/** This quick look spares nearly every file a second parse. It skips `hooks` and `args`, which always repeat. */
const mayRepeatList = (text: string): boolean => {
  const keys = text.match(/"(?!hooks"|args")\w+": ?\[/g) ?? [];
  return new Set(keys).size < keys.length;
};

const errorIn = (input: { file: string; text: string }): InputError | null => {
  try {
    parseJsonDocument({ ...input, allowsComments: true });
    return null;
  } catch (error) {
    return error as InputError;
  }
};

/** A JSON file that a merge left unsettled has two readings and an error. A reading that is not valid is null. */
export interface Sides {
  ours: string | null;
  theirs: string | null;
  error: InputError;
}

/**
 * Reads a JSON file that a merge left unsettled, and gives null for any other. Git merges by lines, so where
 * both branches added one event, its list may stand twice with no marker. One reading then joins the lists.
 * The other has the last list alone, which is what agents see.
 */
export const readSides = (input: { file: string; text: string }): Sides | null => {
  const { file, text } = input;
  const conflict = findConflict(input);
  const read = (side: Side): string | null => withJoinedLists(file, sideOf(text, side));
  if (conflict) return { ours: read('ours'), theirs: read('theirs'), error: conflict };

  const error = mayRepeatList(text) && errorIn(input);
  const ours = error && withJoinedLists(file, text);
  return error && ours ? { ours, theirs: JSON.stringify(parse(text.replace(/^\uFEFF/, ''))), error } : null;
};
