import { isDeepStrictEqual } from 'node:util';
import type { FoundEntry, Pair } from './HookTable';

// Agents keep adding keys that limit a hook or change how it runs, so we list those that cannot: notes and labels.
// A matcher is judged with the entry's place.
const HARMLESS_KEY = /^(statusMessage|description|name|id|author|matcher|[_$]?comment|\/\/.*)$/;

// Each of these values means the same as leaving its key out.
const DEFAULTS: Record<string, unknown> = {
  async: false,
  asyncRewake: false,
  once: false,
  sequential: false,
  enabled: true,
  onFailure: 'continue',
};

/** Finds the unexpected keys of an entry or a group that may alter when or how a hook runs. */
export const alteringKeysOf = (value: Record<string, unknown>, expected: object): string[] => {
  const keys: string[] = [];
  for (const key in value)
    if (!Object.hasOwn(expected, key) && !HARMLESS_KEY.test(key) && value[key] !== DEFAULTS[key])
      keys.push(key);
  return keys;
};

const GROUP_KEYS = { matcher: true, hooks: true };

export const alteringGroupKeysOf = ({ group }: Pick<FoundEntry, 'group'>): string[] =>
  group ? alteringKeysOf(group.value, GROUP_KEYS) : [];

/** Finds the keys to set and those to remove. */
export const wrongKeysOf = ({ found, wanted }: Pair): string[] => {
  const keys: string[] = [];
  for (const key in wanted.value) {
    const [actual = DEFAULTS[key], value] = [found.value[key], wanted.value[key]];
    if (actual !== value && !isDeepStrictEqual(actual, value)) keys.push(key);
  }
  keys.push(...alteringKeysOf(found.value, wanted.value));
  return keys;
};

export const isInPlace = ({ found, wanted }: Pair): boolean =>
  !found.deadBecause &&
  found.event === wanted.event &&
  found.matcher === wanted.matcher &&
  alteringGroupKeysOf(found).length === 0;
