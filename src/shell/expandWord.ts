import { expand as expandBraces } from 'brace-expansion';
import type { BraceExpansionPart, ParameterExpansionPart, ParsedScript, Word, WordPart } from 'unbash';
import { type Scope, subshellOf } from './Scope';
import { markOf, markOfVariable, marksIn, withoutMarks } from './sources';
import { STEP, spend, UNKNOWN, UNSET } from './Trace';

/** This marks where one word ends and the next starts. No argument can hold it. */
const BREAK = '\0';
const MAX_ALTERNATIVES = 10_000;

const lookUp = (name: string, scope: Scope): string[] => {
  const { variables, trace } = scope;
  if (/^[1-9]\d*$/.test(name)) return [variables['@']?.[Number(name) - 1] ?? UNKNOWN];
  const known = variables[name === '*' ? '@' : name];
  if (known) return known;
  if (!/^[a-z_]/i.test(name) || process.env[name]) return [markOfVariable(name, scope) + UNKNOWN];
  if (trace.sourced.length === 0) return [UNSET];
  return [
    trace.sourced
      .map((path) => markOf({ path, search: { pattern: `^(export )?${name}=` } }, trace))
      .join('') + UNKNOWN,
  ];
};

const expandParameter = (
  { parameter, prefix, index, operation }: ParameterExpansionPart,
  scope: Scope,
): string => {
  if (prefix) return UNKNOWN;
  const all = lookUp(parameter, scope);
  const isList = /^[@*]$/.test(index?.text ?? parameter);
  const value = isList ? all.join(BREAK) : (all[Number(index?.text ?? 0)] ?? UNKNOWN);
  if (!operation) return value;
  if (operation.type === 'Remove' && operation.operator === '%' && operation.operand.text === '/')
    return value.replace(/\/$/, '');
  if (operation.type !== 'Default') return UNKNOWN;

  const isMissing = ['', UNSET, UNKNOWN].includes(withoutMarks(value));
  if (operation.operator.endsWith('?')) return isMissing ? UNKNOWN : value;
  if (operation.operator.endsWith('+')) return isMissing ? '' : expandText(operation.operand, scope);
  // `${KEY:-unset}` is meant as a test, but prints a key that is set.
  return isMissing ? marksIn(value) + expandText(operation.operand, scope) : value;
};

/** A script with a syntax error is handed on as text, from which more can be read. */
const substitute = ({ script, text }: { script?: ParsedScript; text: string }, scope: Scope): string =>
  scope.follow(
    script?.errors?.length ? text.replace(/^(?:.?\(|`)|[)`]$/g, '') : (script ?? ''),
    subshellOf(scope),
    UNKNOWN,
  );

const expandPart = (part: WordPart, scope: Scope): string => {
  switch (part.type) {
    case 'DoubleQuoted':
    case 'LocaleString':
      return expandParts(part.parts, scope);
    case 'SimpleExpansion': {
      const values = lookUp(part.text.slice(1), scope);
      return /^\$[@*]/.test(part.text) ? values.join(BREAK) : (values[0] ?? '');
    }
    case 'ParameterExpansion':
      return expandParameter(part, scope);
    case 'CommandExpansion':
      return substitute(part, scope).trimEnd();
    case 'ProcessSubstitution': {
      const path = `/dev/fd/${scope.trace.files.size}`;
      scope.trace.files.set(path, substitute(part, scope));
      return path;
    }
    case 'ArithmeticExpansion':
      scope.follow(part, scope, UNKNOWN);
      return UNKNOWN;
    case 'ExtendedGlob':
      return '*';
    case 'BraceExpansion':
      return part.text;
    default:
      return part.value;
  }
};

export const expandParts = (parts: readonly WordPart[], scope: Scope): string =>
  parts
    .map((part) => {
      const text = expandPart(part, scope);
      spend(scope.trace, text.length);
      return text;
    })
    .join('');

const withHome = (text: string, word: Word, scope: Scope): string =>
  /^(?:~|\{[^"'\\]*~)/.test(word.text)
    ? text.replace(/^~([\w.+-]*)(?=\/|$)/, (_tilde, user: string) => {
        const variable = { '': 'HOME', '+': 'PWD', '-': 'OLDPWD' }[user];
        if (variable) return lookUp(variable, scope).join('');
        return user === 'root' ? '/root' : `/home/${user}`;
      })
    : text;

/** Expands a word without splitting it, as an assignment does. */
export const expandText = (word: Word, scope: Scope): string =>
  withHome(word.parts ? expandParts(word.parts, scope) : word.value, word, scope).replaceAll(BREAK, ' ');

const alternativesOf = (part: WordPart, scope: Scope): string[] => {
  if (part.type === 'BraceExpansion') return bracesOf(part, scope);
  const text = expandParts([part], scope);
  const isSplit = ['SimpleExpansion', 'ParameterExpansion', 'CommandExpansion'].includes(part.type);
  return [isSplit ? text.replace(/\s+/g, BREAK) : text];
};

const bracesOf = ({ parts, text }: BraceExpansionPart, scope: Scope): string[] => {
  const braces = parts ? `{${expandParts(parts, scope)}}` : text;
  // One number is as harmless as the next, so a range's ends stand for all of it.
  const alternatives = expandBraces(braces.replace(/\{(-?\d+)\.\.(-?\d+)(?:\.\.\d+)?\}/g, '{$1,$2}'), {
    max: MAX_ALTERNATIVES,
  });
  if (alternatives.length >= MAX_ALTERNATIVES) throw new RangeError('its braces expand to too much');
  // The library drops empty alternatives, which count here because more of the word may follow.
  return /\{,|,,|,\}/.test(braces) ? ['', ...alternatives] : alternatives;
};

/** .what = Gives the arguments that a word becomes. Wildcards stay as they are. */
export const expandWord = (word: Word, scope: Scope): string[] => {
  spend(scope.trace, STEP + word.text.length);
  let texts = [word.parts ? '' : word.value];
  for (const part of word.parts ?? []) {
    const endings = alternativesOf(part, scope);
    texts = texts.flatMap((start) => {
      if (texts.length * endings.length > 1) spend(scope.trace, endings.length * (STEP + start.length));
      return endings.map((ending) => start + ending);
    });
  }
  const fields = texts.flatMap((text) => withHome(text, word, scope).split(BREAK));
  spend(scope.trace, (fields.length - 1) * STEP);
  return /["']/.test(word.text) ? fields : fields.filter(Boolean);
};
