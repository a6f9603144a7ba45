const STAND_IN_WORD =
  /example|placeholder|redacted|change_?me|replace|dummy|sample|your|fake|token|insecure|xxxxx/gi;
// The UUIDs are those of every manual. The last two characters stand for a shell variable whose value is not known.
const FILLER = /0{12}|\.env\.|^(?:123e4567-e89b|550e8400-e29b)|\*{3}|\.{3}|[…\ufffc\ufffd]/;

/** A random token can spell a word by chance, but hardly in one case. */
const isInOneCase = (word: string): boolean => /^(?:.[a-z_]+|[A-Z_]+)$/.test(word);

/** Tells whether most characters only count on or repeat, as in `abc123` and `testtest`. */
const isPattern = (value: string): boolean => {
  const text = value.replace(/[^a-z\d]/gi, '');
  const foreseen = [...text].filter(
    (_, at) =>
      text.charCodeAt(at) === text.charCodeAt(at - 1) + 1 ||
      (at > 2 && text.indexOf(text.slice(at - 3, at + 1)) < at - 3),
  );
  return foreseen.length > text.length * 0.55;
};

export const isPlaceholder = (value: string): boolean =>
  FILLER.test(value) || isPattern(value) || (value.match(STAND_IN_WORD) ?? []).some(isInOneCase);

/** Generated text keeps switching between digits and letters of either case, and names do not. */
export const looksGenerated = (value: string): boolean => {
  const head = value.slice(0, 64);
  const runs = head.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  return /\d/.test(head) && /[a-z]/i.test(head) && runs.length > head.length * 0.3;
};
