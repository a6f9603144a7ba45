const STAND_IN_WORD = /example|placeholder|redacted|change_?me|replace|dummy|sample|your|fake|xxxxx/gi;
// the last two characters stand for a shell variable whose value is not known
const FILLER = /0{12}|\*{3}|\.{3}|[…\ufffc\ufffd]/;

/** a random token can spell a word by chance, but hardly in one case */
const isInOneCase = (word: string): boolean => /^(?:.[a-z_]+|[A-Z_]+)$/.test(word);

export const isPlaceholder = (value: string): boolean =>
  FILLER.test(value) || (value.match(STAND_IN_WORD) ?? []).some(isInOneCase);

/** generated text keeps switching between digits and letters of either case, and names do not */
export const looksGenerated = (value: string): boolean => {
  const head = value.slice(0, 64);
  const runs = head.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  return /\d/.test(head) && /[a-z]/i.test(head) && runs.length > head.length * 0.3;
};
