import { groupBy } from '../../domain/values';
import type { FoundEntry, Pair, TableDialect, WantedEntry } from './HookTable';

export interface Pairing<F extends FoundEntry> {
  pairs: Pair<F>[];
  missing: WantedEntry[];
  /** Entries of ours that nothing declares, each with the declaration that it repeats, if any. */
  surplus: { found: F; twin: WantedEntry | undefined }[];
}

type Entry = FoundEntry | WantedEntry;

/** A rule pairs entries that have the same key and also pass its test. */
interface Rule {
  tagged: boolean;
  keyOf(entry: Entry): string;
  fits?(pair: Pair): boolean;
}

const slotKey = (e: Entry): string => `${e.event}\0${e.matcher}`;
const runKey = (e: Entry): string => `${e.command}\0${e.variant ?? ''}`;

// This settles most of what EXACT would, without building a key for each entry.
const QUICK: Rule = {
  tagged: true,
  keyOf: (e) => e.command,
  fits: ({ found: a, wanted: b }) =>
    a.author === b.author && a.event === b.event && a.matcher === b.matcher && a.variant === b.variant,
};
const EXACT: Rule = { tagged: true, keyOf: (e) => `${slotKey(e)}\0${e.author}\0${runKey(e)}` };
const EXACT_UNTAGGED: Rule = { tagged: false, keyOf: (e) => `${slotKey(e)}\0${runKey(e)}` };
const SAME_SLOT: Rule = { tagged: true, keyOf: (e) => `${slotKey(e)}\0${e.author}\0${e.command}` };
const SAME_EVENT: Rule = { tagged: true, keyOf: (e) => `${e.event}\0${e.author}\0${e.command}` };
const SAME_COMMAND: Rule = { tagged: true, keyOf: (e) => `${e.author}\0${e.command}` };
const SAME_EVENT_UNTAGGED: Rule = { tagged: false, keyOf: (e) => `${e.event}\0${runKey(e)}` };

// The surest rule comes first, so that an entry which is right never loses its declaration to one that is not.
const RULES = [QUICK, EXACT, EXACT_UNTAGGED, SAME_SLOT, SAME_EVENT, SAME_COMMAND, SAME_EVENT_UNTAGGED];

const appliesTo = (rule: Rule, found: FoundEntry): boolean => rule.tagged === (found.author !== null);

const findTwins = <F extends FoundEntry>(input: {
  left: F[];
  wanted: WantedEntry[];
  copies: Rule[];
}): Pairing<F>['surplus'] => {
  if (input.left.length === 0) return [];
  const indexes = [EXACT_UNTAGGED, ...input.copies, SAME_EVENT, SAME_COMMAND].map((rule) => ({
    rule,
    byKey: groupBy(input.wanted, rule.keyOf),
  }));
  return input.left.flatMap((found) => {
    const [twin] = indexes.flatMap(({ rule, byKey }) =>
      appliesTo(rule, found)
        ? (byKey.get(rule.keyOf(found))?.find((wanted) => rule.fits?.({ found, wanted }) !== false) ?? [])
        : [],
    );
    // An entry with no tag and no twin is someone else's.
    return found.author === null && !twin ? [] : [{ found, twin }];
  });
};

/** Finds which entry of a config stands for which declaration, in linear time. */
export const pairEntries = <F extends FoundEntry>(input: {
  found: F[];
  wanted: WantedEntry[];
  dialect?: TableDialect;
}): Pairing<F> => {
  const fits = input.dialect?.isMisplacedCopy;
  const copies: Rule[] = fits ? [{ tagged: false, keyOf: (e) => e.command, fits }] : [];
  const pairs: Pairing<F>['pairs'] = [];
  let left = input.found;
  let missing = input.wanted;
  for (const rule of [...RULES, ...copies]) {
    const candidates = missing.length > 0 ? left.filter((found) => appliesTo(rule, found)) : [];
    if (candidates.length === 0) continue;
    // The list is reversed, so that `pop` gives the first in the file.
    const byKey = groupBy(candidates.reverse(), rule.keyOf);

    missing = missing.filter((wanted) => {
      const same = byKey.get(rule.keyOf(wanted));
      const found = same?.at(-1);
      if (!found || rule.fits?.({ found, wanted }) === false) return true;
      same?.pop();
      pairs.push({ found, wanted });
      return false;
    });
    if (pairs.length === input.found.length) return { pairs, missing, surplus: [] };
    const taken = new Set(pairs.map(({ found }) => found));
    left = left.filter((found) => !taken.has(found));
  }
  return { pairs, missing, surplus: findTwins({ left, wanted: input.wanted, copies }) };
};
