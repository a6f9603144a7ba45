export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Node 20 has no `Map.groupBy`. */
export const groupBy = <T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> => {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
};

/** Computes on first use, and keeps the value. */
export const once = <T>(compute: () => T): (() => T) => {
  let kept: { value: T } | undefined;
  return () => {
    kept ??= { value: compute() };
    return kept.value;
  };
};

/** Computes the value of a key on first use, and keeps it in the map. */
export const remembered = <K, T>(known: Map<K, T>, key: K, compute: () => T): T => {
  if (!known.has(key)) known.set(key, compute());
  return known.get(key) as T;
};

/** Compares dotted numbers. `localeCompare` could do it, but its first call takes milliseconds. */
export const isOlderVersion = (version: string, than: string): boolean => {
  const padded = (text: string): string => text.replace(/\d+/g, (digits) => digits.padStart(9, '0'));
  return padded(version) < padded(than);
};
