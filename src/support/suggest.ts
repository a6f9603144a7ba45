import { closest, distance } from 'fastest-levenshtein';

/** Gives ` (did you mean "x"?)` where one of the known words is near, and otherwise nothing. */
export const suggest = (input: { word: string; known: readonly string[] }): string => {
  const word = input.word.toLowerCase();
  const lowered = input.known.map((known) => known.toLowerCase());
  const nearest = closest(word, lowered);
  if (nearest === undefined || distance(word, nearest) > Math.max(2, word.length / 3)) return '';
  return ` (did you mean "${input.known[lowered.indexOf(nearest)]}"?)`;
};

/** A name that we do not know may be a typing error, or a teammate may have a later release. */
export const IF_NEWER = 'If it comes from a newer version, upgrade rhachet-hooks';
