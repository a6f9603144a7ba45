export interface Span {
  pos: number;
  end: number;
}

// For each letter from a to z, the letters that often follow it in English and in code.
// These 46% of all pairs make up over 98% of those in the type declarations and READMEs of our dependencies.
const NEXT_LETTERS =
  'bcdfgiklmnprstuvwxy aeijlorsuy acehiklorstuy adeilorsuy abcdefghijlmnopqrstuvwxy aefilorstuy aeghilnorsu aeiortu abcdefgklmnoprstvxz aeosu aeins abcdefiklopstuvy abeilmopsu acdefgiklmnopstuvy abcdefgiklmnoprstuvwx adehilmoprstuy u abcdefgiklmnoprstuvwy acefhiklmnopstuy acdefhiloprstuwy abcdefgilmnprst aeio aehinors aceipt eimnopst aei'.split(
    ' ',
  );

const isPronounceable = (letters: string): boolean => {
  const word = letters.toLowerCase();
  let rarePairs = 0;
  for (let at = 1; at < word.length; at++)
    if (!NEXT_LETTERS[word.charCodeAt(at - 1) - 97]?.includes(word.charAt(at))) rarePairs++;
  return rarePairs <= word.length / 5 && /[aeiouy]/.test(word);
};

/** Gives the share of a text's letters and digits that stand in words or in numbers such as dates. */
const readableShareOf = (text: string): number => {
  let [readable, all] = [0, 0];
  for (const run of text.slice(0, 256).match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? []) {
    all += run.length;
    // Three letters are often pronounceable by chance.
    if (/^\d/.test(run)) readable += run.length > 3 ? run.length : 0;
    else if (run.length > 2 && isPronounceable(run)) readable += run.length === 3 ? 1.5 : run.length;
  }
  return all === 0 ? 1 : readable / all;
};

/** A long name is nearly all words, while a short one may be half abbreviations. */
const looksRandom = (text: string): boolean => readableShareOf(text) < (text.length < 24 ? 0.48 : 0.58);
const hasBothCases = (text: string): boolean => /[a-z]/.test(text) && /[A-Z]/.test(text);

export const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/;
const HEX_OR_UUID = new RegExp(
  String.raw`(?<![a-z\d])(?:${UUID.source}|(?:0x)?[\da-f]{7,4096})(?![a-z\d])`,
  'gi',
);
const ULID = /^01[\dA-HJKMNP-TV-Z]{24}$/;
const COMMIT_ID_LENGTH = 40;

export const lookBack = (text: string, pos: number): string => text.slice(Math.max(0, pos - 80), pos);

/** Tells whether what stands before a value calls it an id or a digest. */
const isLabelledPublic = (before: string): boolean =>
  /(?:(?:sha\d{0,3}|md5)(?:sum)?|digest|checksum|commit|hash|fingerprint|etag|(?:\b|_)(?:id|rev|ref))s?(?: is)?[\s"'\\:=-]{1,6}$/i.test(
    before,
  ) || /[a-z](?:Id|ID)[\s"'\\:=]{1,6}$|\bssh-\w+ $/.test(before);

const isInFileName = (text: string, { pos, end }: Span): boolean =>
  /^[\w-]{0,40}\.[a-z][a-z\d]{0,6}(?![\w@-])/.test(text.slice(end, end + 50)) ||
  /(?:^|[\s"'=])(?:[A-Z]:|[.~]{0,2}|[\w.-]*)(?:[/\\][\w.@+-]+)+[/\\][\w.-]*$/.test(lookBack(text, pos));

/** Hex is a key unless it has the length of a commit id, or stands where a digest does. */
const isHexKey = (text: string, span: Span): boolean => {
  const hex = text.slice(span.pos, span.end);
  if (hex.length < 20 || /-|^\d+$|^0x.{40}$/.test(hex)) return false;
  const before = lookBack(text, span.pos);
  const isSentAsCredential = /(?:-H ["'][\w-]+: ?|:\/\/| -u ["']?)$/.test(before);
  if (hex.length === COMMIT_ID_LENGTH && !isSentAsCredential) return false;
  const namesObject = /\b(?:git|docker|podman) (?:[a-z-]+ ){1,4}$/.test(before) && hex.length === 64;
  const isChecked = /^ [ *][\w./-]+/.test(text.slice(span.end, span.end + 10));
  return !namesObject && !isChecked && !isLabelledPublic(before) && !isInFileName(text, span);
};

const isWord = (part: string): boolean =>
  /^[a-z]{1,3}$|^v?\d+$/.test(part) || (part.length > 3 && readableShareOf(part) > 0.7);

/** Finds the random parts of a run such as `api/v2/<key>` or `prefix_<key>`. In base64, `+/_-` stand inside a key too. */
const findInRun = (text: string, run: string, start: number): Span[] => {
  const parts = [...run.matchAll(/[A-Za-z\d]+=*/g)].map(({ 0: part, index }) => ({
    part,
    pos: start + index,
    end: start + index + part.length,
  }));
  const first = parts.find(({ part }) => !isWord(part));
  const last = parts.findLast(({ part }) => !isWord(part));
  if (!first || !last) return [];
  const core = text.slice(first.pos, last.end);
  if (
    first !== last &&
    core.length >= 20 &&
    /[a-z][A-Z]/.test(core) &&
    /[A-Za-z\d]{7}/.test(core) &&
    looksRandom(core)
  )
    return [{ pos: first.pos, end: last.end }];

  return parts.filter((span) => {
    const { part } = span;
    if (part.length < 10 || ULID.test(part) || !looksRandom(part)) return false;
    if (part.length >= 20 && hasBothCases(part)) return true;
    if (isInFileName(text, span)) return false;
    // Temporary folders, pods and bundles have a short random part beside their words.
    const isAlone = parts.length === 1 && text[start - 1] !== '.';
    if (hasBothCases(part)) return part.length >= 16 || (isAlone && /\d/.test(part));
    return part.length >= (isAlone ? 16 : 20);
  });
};

// This matches variables, addresses, versions, line links, escapes, patterns, globs, calls and file names.
const CODE =
  /[^ -~]|^[$%@#]\w+$|\$[{(]|\$[A-Z_]{3,}(?![a-z\d])|@[\w-]+\.\w|@[v^~]?\d+(?:\.|$)|#L\d|%[\dA-F]{2}.*%[\dA-F]{2}|%\w\W{0,2}%\w|a-z|0-9|\\|\.\*|\*\.[a-z]|::|:\/\/|\(\)|\w\.[a-z]{2,5}\b|HEAD|\[redacted\]/;

/** Matches `Tr0ub4dor&3`, or what a password manager makes. */
const isPasswordWithSymbols = (word: string): boolean => {
  if (word.length < 8 || !hasBothCases(word) || !/[!@#$%^&*]/.test(word) || CODE.test(word)) return false;
  if (/\d/.test(word) && /^[A-Za-z\d!@#$%^&*?]+$/.test(word)) return true;
  return word.length >= 12 && !/[a-z]{5}/.test(word) && readableShareOf(word) < 0.35;
};

// Licence and recovery keys come in groups.
const GROUPED_KEY = /\b[A-Z\d]{4,6}(?:-[A-Z\d]{4,6}){3,12}\b/g;
const JWT = /\beyJ[\w-]{8,512}\.[\w-]*\.[\w.-]*/g;

export const spanOf = ({ 0: match, index }: RegExpExecArray): Span => ({
  pos: index,
  end: index + match.length,
});

/** .what = Finds all that looks generated, wherever it stands, except for ids, digests and file names. */
export const findByShape = (text: string): Span[] => {
  const spans = [...text.matchAll(JWT)].map(spanOf);
  const rest = text.replace(HEX_OR_UUID, (hex, pos: number) => {
    if (isHexKey(text, { pos, end: pos + hex.length })) spans.push({ pos, end: pos + hex.length });
    return ' '.repeat(hex.length);
  });
  for (const { 0: run, index } of rest.matchAll(/[\w+/-]{10}[\w+/-]*(?:={1,2}(?![\w"'$]\w))?/g))
    for (const span of findInRun(text, run, index))
      if (!isLabelledPublic(lookBack(text, index)) && !/^sha\d+-/.test(run)) spans.push(span);
  for (const match of rest.matchAll(GROUPED_KEY))
    if (/\d[A-Z].*\d[A-Z]/.test(match[0]) && looksRandom(match[0])) spans.push(spanOf(match));
  for (const { 0: word, index } of text.matchAll(/[^\s"'`]+/g)) {
    const label = /^-{0,2}[A-Za-z_][\w.-]{1,60}[=:]|^(?:\(|\*\*)/.exec(word)?.[0].length ?? 0;
    if (word.length > 200) continue;
    const value = word.slice(label).replace(/[.,;)]+$|\*\*$/, '');
    if (isPasswordWithSymbols(value)) spans.push({ pos: index + label, end: index + label + value.length });
  }
  return spans;
};
