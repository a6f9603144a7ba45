import type { Word, WordPart } from 'unbash';

/** This stands for the user's home in a path. */
export const HOME = '/~';

export interface Scope {
  /** This is the repository's root. */
  top: string;
  /** `PWD` is among them. A value that cannot be known is null. */
  values: Map<string, string | null>;
}

const expandPart = (part: WordPart, scope: Scope): string | null => {
  const cwd = scope.values.get('PWD') ?? null;
  if (part.type === 'Literal' || part.type === 'SingleQuoted') return part.value;
  if (part.type === 'DoubleQuoted') return joinParts(part.parts, scope);
  if (part.type === 'SimpleExpansion') return scope.values.get(part.text.slice(1)) ?? null;
  if (part.type === 'ParameterExpansion') {
    const isPlain = /^\$\{\w+(\}|:?[-?])/.test(part.text);
    return (isPlain && scope.values.get(part.parameter)) || null;
  }
  if (part.type !== 'CommandExpansion') return null;
  if (/^(\$\(|`)\s*git rev-parse --show-toplevel(\s*[)`]$|\s+(2>|\|\|))/.test(part.text))
    return cwd && scope.top;
  return part.text === '$(pwd)' ? cwd : null;
};

const joinParts = (parts: readonly WordPart[], scope: Scope): string | null => {
  const values = parts.map((part) => expandPart(part, scope));
  return values.includes(null) ? null : values.join('');
};

/** .what = Gives a word's value at every call of a hook, or null where that cannot be known. */
export const expandHookWord = (word: Word, scope: Scope): string | null => {
  // The word is a Windows path, or a placeholder that the agent fills in.
  if (/^[^\s'"]*(\\\w|\{\{)|^"?[A-Za-z]:[\\/]/.test(word.text)) return null;
  const value = word.parts ? joinParts(word.parts, scope) : word.value;
  if (word.text[0] !== '~') return value;
  return value?.startsWith('~/') ? HOME + value.slice(1) : null;
};
