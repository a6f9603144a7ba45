import { lookBack, type Span } from './byShape';
import { kindOfName, type NameKind, PASSWORD_IN_OTHER_SCRIPTS } from './secretNames';
import { isId, isLiteral, isPath, isUnusual, matchAt, readValue, type Value } from './values';

const FIRST_WORDS =
  /(?:api|access|secret|private|licen[cs]e|master|encryption|signing|pass|seed|recovery) (?=key|phrase)|mot de (?=passe)|kata (?=sandi)|mật (?=khẩu)/;
const NAME = new RegExp(
  String.raw`${PASSWORD_IN_OTHER_SCRIPTS.source}|(?:${FIRST_WORDS.source})?[\wÀ-žḀ-ỹ-][\wÀ-žḀ-ỹ.-]*`,
  'gi',
);

// An assignment may be in a shell, JSON, YAML, TOML, Markdown, Go, PHP, a typed declaration or a variable's default.
const ASSIGNMENT =
  /(?:\\?["'`]|[*\]]){0,3}(?:: ?str(?:ing)?(?= ?=))?[ \t]{0,80}(:=|[=-]>|[?:]?={1,3}|:-|:(?![:/?+])|[：→是为為は는]|\?\?|\|\|(?= ?["']))(?:\*\*(?= ))?[ \t]{0,80}/y;
// The value may follow a flag, or stand in an XML element, a table's cell, or the next item of a list or a call.
const NEXT_ITEM =
  /(?<=\bset\w{3,40})\((?=["'])|[ \t]{1,80}\|[ \t]{1,80}(?=\S{1,256} {1,80}\|)|>(?=[^<\n]{1,256}<\/)|\\?["'],\s{0,80}(?=\\?["'])|[ \t]{1,80}(?![-<>|&;\s])/y;
// The name is itself a value, as in Kubernetes, CloudFormation, .NET and `aws ssm`.
const VALUE_FIELD =
  /["']?(?:,?\s{0,80}["']?(?:Parameter)?value["']?\s?[:=]\s?|(?: [^\n|;&]{0,80}?)? --value[ =])/iy;
const YAML_BLOCK = /(?:[|>][+-]?)?\r?\n(?:[ \t]*\r?\n){0,2}([ \t]{0,80})(?:- )?/y;

const STOP_WORD =
  /^(?:an?|the|and|or|but|so|then|if|i[nst]|on|at|to|of|for|from|with|by|as|not|no|now|never|still|also|too|that|this|which|what|when|please|you|your|my|we|i|are|was|has|will|should|must|can|same|only|there|here|below|above)$/i;
const DESCRIBES =
  /(?:ed|ing|ly|able)$|^(?:wrong|(?:in)?correct|(?:in)?valid|empty|blank|weak|strong|short|long|optional|set|unset|reset|sent|read|shown|hidden|kept|null|fine|ok|bad|good|gone|present|absent|stale|auth\w*|login|manager|prompt|field|hash|fix|add|use|see)$/i;

const isDescription = (word: string): boolean => STOP_WORD.test(word) || DESCRIBES.test(word);

/** Reads plain words up to the end of their clause, unless they only describe a password, as in `is wrong`. */
const readPhrase = (text: string, first: Value): Span | undefined => {
  if (STOP_WORD.test(first.text)) return undefined;
  let { end } = first;
  for (let count = 0; count < 24; count++) {
    const next = matchAt(/ ([\w!À-ӿ]{1,30})(?![\w=:/-])/y, text, end);
    if (!next || STOP_WORD.test(next[1] ?? '')) break;
    end += next[0].length;
  }
  const isOneOrTwo = text.slice(first.pos, end).split(' ').length < 3;
  return isOneOrTwo && DESCRIBES.test(first.text) ? undefined : { pos: first.pos, end };
};

const isPlainWord = ({ text }: Value): boolean => /^[A-Za-zÀ-ӿ]+$/.test(text);

const accept = (value: Value | undefined, kind: NameKind): Value | undefined => {
  if (!value || !isLiteral(value)) return undefined;
  if (kind === 'maybe') return isUnusual(value.text) ? value : undefined;
  return isPath(value.text) && (kind === 'secret' || /^[~./]/.test(value.text)) ? undefined : value;
};

/** Reads the lines under `password: |`, or the one under `Password:`. */
const readBelow = (text: string, pos: number, kind: NameKind): Span | undefined => {
  const [opening = '', indent = ''] = matchAt(YAML_BLOCK, text, pos) ?? [];
  const start = pos + opening.length;
  if (/^[|>]/.test(opening) && indent && kind !== 'maybe') {
    const block = matchAt(new RegExp(`.{1,4096}(?:\\r?\\n${indent}.{1,4096}){0,200}`, 'y'), text, start);
    return block ? { pos: start, end: start + block[0].length } : undefined;
  }
  const line = matchAt(/(?:```\w*\n)?(?=[^\s:=]{1,4096}={0,2}(?:\r?\n|$))/y, text, start);
  const value = line ? readValue(text, start + line[0].length) : undefined;
  return accept(value, kind === 'password' ? kind : 'maybe');
};

const readAssigned = (text: string, pos: number, sign: string, kind: NameKind): Span | undefined => {
  if (sign === ':' && matchAt(YAML_BLOCK, text, pos)) return readBelow(text, pos, kind);
  // The shell's `TOKEN= command` assigns nothing.
  if (sign === '=' && /\S= $/.test(text.slice(pos - 3, pos))) return accept(readValue(text, pos), 'maybe');
  const scheme = matchAt(
    /(?:\\?["'])?(?:bearer|basic|token|bot|api-?key|key|digest|negotiate|ssws) +/iy,
    text,
    pos,
  );
  const list = matchAt(/\[ ?(?=["'])[^\]\n]{1,4096}\]/y, text, pos);
  if (list && kind !== 'maybe') return { pos, end: pos + list[0].length };
  const value = accept(readValue(text, pos + (scheme?.[0].length ?? 0)), kind);
  const isInShell = sign === '=' && text[pos - 1] === '=';
  // `admin / hunter2` is a user and a password.
  const second = value && !isInShell && matchAt(/ \/ \S{1,256}/y, text, value.end);
  if (second) return { pos, end: value.end + second[0].length };
  if (!value || value.quote || isInShell || scheme || kind === 'maybe') return value;
  // YAML and people write several words without quotes.
  const rest = matchAt(/(?: [\w!À-ӿ-]{1,30}){0,8}(?=[.,]?(?:[\r\n"']|$))/y, text, value.end)?.[0];
  const line = rest === undefined ? undefined : { pos: value.pos, end: value.end + rest.length };
  if (kind === 'password') return line ?? (isPlainWord(value) ? (readPhrase(text, value) ?? value) : value);
  if (line && !rest?.split(' ').some((word) => STOP_WORD.test(word))) return line;
  // `token: refresh it on expiry` is a sentence.
  return isPlainWord(value) && matchAt(/ [a-z]+\b(?![:=])/y, text, value.end) ? undefined : value;
};

const LINK = /^(?:is|ist|est?|[éè]|was|are|be|to|as|it's|use|now|[=:–—-]|.*:)$/i;

/** Tells whether plain words are the value, as after `the password is`, `set the password to` or `my token is`. */
const isStated = (input: { text: string; start: number; phrase: Span; kind: NameKind }): boolean => {
  const { text, start, phrase } = input;
  const between = text.slice(start, phrase.pos);
  const endsClause = matchAt(/[.,]?(?:\n|$)|[.,] /y, text, phrase.end) !== null;
  if (input.kind !== 'password')
    return endsClause && /^ (?:is|-) $/.test(between) && !text.slice(phrase.pos, phrase.end).includes(' ');
  const isChanged = /\b(?:set|change|reset|update)d? [\w ]{0,40}$/i.test(lookBack(text, start));
  return (
    /^ (?:is|ist|est?|[éè]) $/.test(between) ||
    (between === ' to ' ? isChanged : endsClause && /(?: is| be|:| -) $/.test(between))
  );
};

/** In a sentence the value may come a few words later: `the password for staging is …`. */
const readFromSentence = (text: string, start: number, kind: NameKind): Span | undefined => {
  let isLinked = false;
  for (let pos = start, count = 0; count < 9; count++) {
    const gap = matchAt(/(?:'s|[,)*]{0,2}) {1,4}[(*]{0,2}(?![|&;<>]|-\S)/y, text, pos);
    const value = gap && readValue(text, pos + gap[0].length);
    if (!value) return undefined;
    isLinked ||= gap[0].startsWith("'s");
    if (isLiteral(value) && !value.text.endsWith(':')) {
      const isNear = isLinked || count === 0;
      if (isUnusual(value.text) && (isNear || (kind === 'password' && !isId(value.text)))) return value;
      const isWordy =
        /^[A-Za-z]+(?:[-_.][A-Za-z]+){2,9}$|^\d{4,}$/.test(value.text) && !/^[A-Z_]+$/.test(value.text);
      if (kind !== 'maybe' && (isWordy ? isNear : isLinked && value.quote)) return accept(value, kind);
      const phrase = isLinked && kind !== 'maybe' && accept(value, kind) && readPhrase(text, value);
      if (phrase && isStated({ text, start, phrase, kind })) return phrase;
    }
    isLinked = LINK.test(value.text);
    pos = value.end;
  }
  return undefined;
};

// This matches `config set password x`, a Dockerfile's `ENV`, Windows' `setx` and a .netrc line.
const SETS_NEXT_WORD =
  /(?:\b(?:set|setx|setenv|config|ENV)(?: -\S{1,12}){0,3} (?:\S{0,60}[:/])?|\b(?:login|user|username) \S{1,60}\s+)$/;
// Examples are `add-authtoken x`, `requirepass x` and `with password x`.
const takesNextWord = (name: string, before: string): boolean =>
  SETS_NEXT_WORD.test(before) ||
  /^(?:set|add)-|authtoken$|^requirepass$|_pw$/.test(name) ||
  (name === 'password' && /\b(?:with|and|using) $/.test(before));

const findValueOf = (
  text: string,
  { 0: name, index }: RegExpExecArray,
  named: NameKind,
): Span | undefined => {
  const end = index + name.length;
  const before = lookBack(text, index);
  const isParameter = /[?&]$/.test(before) && /^(?:key|auth|sig)$/.test(name);
  const kind = isParameter || /^x-[\w-]*(?:key|auth)$|-bearer$/i.test(name) ? 'secret' : named;

  const field = matchAt(VALUE_FIELD, text, end);
  if (field) return accept(readValue(text, end + field[0].length), kind);
  const assignment = matchAt(ASSIGNMENT, text, end);
  if (assignment && !(before.endsWith('${') && assignment[1] === ':'))
    return readAssigned(text, end + assignment[0].length, assignment[1] ?? '', kind);
  if (/[$/{]$/.test(before) && !SETS_NEXT_WORD.test(before)) return undefined;

  const next = matchAt(NEXT_ITEM, text, end)?.[0];
  if (next === '>') return { pos: end + 1, end: text.indexOf('</', end) };
  const value = next ? readValue(text, end + next.length) : undefined;
  const isArgument = next?.includes(',') && /\(["'][#.]?$/.test(before);
  if (name.startsWith('-') || isArgument || next === '(') return accept(value, kind);
  if (next?.includes('|')) return accept(value, /^password$/i.test(name) ? kind : 'maybe');
  if (next?.trim() === '' && takesNextWord(name, before) && value && !isDescription(value.text))
    return accept(value, kind);
  if (kind === 'maybe' && !/^(?:key|bearer|login|auth|pass)$/i.test(name)) return undefined;
  return readFromSentence(text, end, /^(?:cred(?:ential)?s|PIN)$/.test(name) ? 'password' : kind);
};

// These are also a test's result, a verb or a command, so they name a secret only before a single value.
const EVERYDAY_WORD = /^(?:pass|pwd|pin|pat)$/i;
const ONE_VALUE =
  /\\?["']?(?:: \w{3,6})? ?[=>]|\\?["']? ?: ?(?:\\?["']|(?!\d{1,3}\b)\S{1,256}(?:\r?\n|$))|(?: is)? \d{4}|(?: is)? \S{1,256}(?:\r?\n|$)/y;

/** .what = Finds the values that a variable, key, flag, header or word before them calls a secret. */
export const findByName = (text: string): Span[] => {
  const spans: Span[] = [];
  for (const match of text.matchAll(NAME)) {
    if (match.index < (spans.at(-1)?.end ?? 0)) continue;
    const kind = kindOfName(match[0]);
    const isEveryday =
      EVERYDAY_WORD.test(match[0]) && !matchAt(ONE_VALUE, text, match.index + match[0].length);
    const span = kind && findValueOf(text, match, isEveryday ? 'maybe' : kind);
    if (span) spans.push(span);
  }
  return spans;
};
