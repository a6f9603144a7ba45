import { deserialize, serialize } from 'node:v8';
import type { Facts } from '../code/Facts';
import { groupBy, remembered } from '../domain/values';
import { findCacheFile, readCacheBytes, writeCacheBytes } from '../support/cache';
import { sha256 } from '../support/sha256';
import { stampOf } from '../support/stamps';

export type Read = (path: string) => string | null;

/** The facts of one hook, with the digest of each file that they rest on. An absent file has null. */
interface Entry {
  key: string;
  digests: Map<string, string | null>;
  facts: Facts;
}

export interface FactsCache {
  /** Calls `follow`, unless it has read the very same files under this key before. */
  recall(key: string, read: Read, follow: (read: Read) => Facts): Facts;
  /** Keeps the facts that were asked for until the next run. */
  save(): void;
}

// Another build of ours may find other facts.
const thisBuild = (): string => stampOf(__filename);

const readEntries = (file: string): Entry[] => {
  try {
    const stored = deserialize(readCacheBytes(file) as Buffer) as { build: string; entries: Entry[] };
    return stored.build === thisBuild() ? stored.entries : [];
  } catch {
    // The cache is absent, or a newer Node wrote it.
    return [];
  }
};

/**
 * .what = Keeps each hook's facts, so that the same code is followed only once. Given a place, it outlasts the run.
 * .note = Facts refer to one another, and JSON would not keep that.
 */
export const openFactsCache = (place?: { root: string; name: 'facts' | 'review-facts' }): FactsCache => {
  const file = place && findCacheFile({ ...place, name: `${place.name}-${place.root.slice(-70)}` });
  const stored = new Set(file ? readEntries(file) : []);
  const [byKey, used] = [groupBy(stored, ({ key }) => key), new Set<Entry>()];
  const digestByText = new Map<string | null, string | null>([[null, null]]);
  const digestOf = (text: string | null): string | null =>
    remembered(digestByText, text, () => sha256(text as string));
  return {
    recall: (key, read, follow) => {
      const known = remembered(byKey, key, () => []);
      let entry = known.find(({ digests }) =>
        [...digests].every(([path, digest]) => digestOf(read(path)) === digest),
      );
      if (!entry) {
        const digests: Entry['digests'] = new Map();
        const facts = follow((path) => {
          const text = read(path);
          digests.set(path, digestOf(text));
          return text;
        });
        entry = { key, digests, facts };
        known.push(entry);
      }
      used.add(entry);
      return entry.facts;
    },
    save: () => {
      if (file && [...used].some((entry) => !stored.has(entry)))
        writeCacheBytes(file, serialize({ build: thisBuild(), entries: [...used] }));
    },
  };
};
