import { deserialize, serialize } from 'node:v8';
import type { Facts } from '../code/Facts';
import { findCacheFile, readCacheBytes, writeCacheBytes } from '../support/cache';

type Read = (path: string) => string | null;

/** The facts of one hook, with the text of each file that they rest on. An absent file has null. */
type Entries = Map<string, { texts: Map<string, string | null>; facts: Facts | null }>;

export interface FactsCache {
  /** The files that the last run read. They must be at hand before its facts can be used. */
  paths: string[];
  /** Calls `follow`, unless every file that it read under this key is unchanged. */
  recall(key: string, read: Read, follow: (read: Read) => Facts | null): Facts | null;
  save(): void;
}

const readEntries = (file: string, build: string): Entries => {
  try {
    const stored = deserialize(readCacheBytes(file) as Buffer) as { build: string; entries: Entries };
    return stored.build === build ? stored.entries : new Map();
  } catch {
    // The cache is absent, or a newer Node wrote it.
    return new Map();
  }
};

/**
 * .what = Keeps each hook's facts between runs, so that only new and edited scripts are parsed.
 * .note = Facts refer to one another, and JSON would not keep that. Another `build` of ours may find other facts.
 */
export const openFactsCache = ({ root, build }: { root: string; build: string }): FactsCache => {
  const file = findCacheFile({ root, name: `facts-${root.slice(-70)}` });
  const [before, entries]: [Entries, Entries] = [readEntries(file, build), new Map()];
  return {
    paths: [...before.values()].flatMap(({ texts }) => [...texts.keys()]),
    recall: (key, read, follow) => {
      let entry = before.get(key);
      if (!entry || [...entry.texts].some(([path, text]) => read(path) !== text)) {
        const texts = new Map<string, string | null>();
        entry = { texts, facts: follow((path) => texts.set(path, read(path)).get(path) ?? null) };
      }
      entries.set(key, entry);
      return entry.facts;
    },
    save: () => {
      if ([...entries].some(([key, entry]) => entry !== before.get(key)))
        writeCacheBytes(file, serialize({ build, entries }));
    },
  };
};
