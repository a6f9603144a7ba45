import { isPackageAuthor } from '../../domain/author';
import { groupBy } from '../../domain/values';
import type { FoundEntry, WantedEntry } from './HookTable';

export interface Pairing<F extends FoundEntry> {
  pairs: { found: F; wanted: WantedEntry }[];
  missing: WantedEntry[];
  /** entries of ours that nothing declares, each with the declaration that it repeats, if any */
  surplus: { found: F; twin: WantedEntry | undefined }[];
}

type Entry = FoundEntry | WantedEntry;
type Rule = {
  tagged: boolean;
  keyOf: (entry: Entry) => string;
  fits?: (found: Entry, wanted: Entry) => boolean;
};

const variantKeyOf = (e: Entry): string => `${e.command}\0${e.variant ?? ''}`;

const EXACT: Rule = {
  tagged: true,
  keyOf: (e) => `${e.event}\0${e.matcher}\0${e.author}\0${variantKeyOf(e)}`,
};
const SAME_SLOT: Rule = { tagged: true, keyOf: (e) => `${e.event}\0${e.matcher}\0${e.author}\0${e.command}` };
const EXACT_UNTAGGED: Rule = { tagged: false, keyOf: (e) => `${e.event}\0${e.matcher}\0${variantKeyOf(e)}` };
const SAME_EVENT: Rule = { tagged: true, keyOf: (e) => `${e.event}\0${e.author}\0${e.command}` };
const SAME_COMMAND: Rule = { tagged: true, keyOf: (e) => `${e.author}\0${e.command}` };

const asRhachetPlaces = ({ event, matcher }: Entry): string => {
  if (event === 'PreCompact') return 'SessionStart\0PreCompact';
  if (event === 'SessionStart' && matcher === 'compact') return 'SessionStart\0PostCompact';
  return `${event === 'PostToolUse' ? 'PreToolUse' : event}\0${matcher}`;
};

// one that rhachet misplaced, and that has since lost its tag. A user may well run one script before and after a tool,
// so all else must be as rhachet writes it.
const MISPLACED_UNTAGGED: Rule = {
  tagged: false,
  keyOf: (e) => `${e.author === null ? `${e.event}\0${e.matcher}` : asRhachetPlaces(e)}\0${variantKeyOf(e)}`,
  fits: (found, wanted) =>
    isPackageAuthor(wanted.author ?? '') && found.value.timeout === wanted.value.timeout,
};

// the surest first, so that an entry which is right never loses its declaration to one that is not
const RULES: Rule[] = [
  // settles most of what EXACT would, without building a key for each entry
  {
    tagged: true,
    keyOf: (e) => e.command,
    fits: (a, b) =>
      a.author === b.author && a.event === b.event && a.matcher === b.matcher && a.variant === b.variant,
  },
  EXACT,
  EXACT_UNTAGGED,
  { tagged: true, keyOf: (e) => `${e.author}\0${variantKeyOf(e)}`, fits: (a) => Boolean(a.variant) },
  SAME_SLOT,
  SAME_EVENT,
  SAME_COMMAND,
  { tagged: false, keyOf: (e) => `${e.event}\0${variantKeyOf(e)}` },
  MISPLACED_UNTAGGED,
];

const appliesTo = (rule: Rule, found: FoundEntry): boolean => rule.tagged === (found.author !== null);

const findTwins = <F extends FoundEntry>(left: F[], wanted: WantedEntry[]): Pairing<F>['surplus'] => {
  if (left.length === 0) return [];
  const indexes = [EXACT_UNTAGGED, MISPLACED_UNTAGGED, SAME_EVENT, SAME_COMMAND].map((rule) => ({
    rule,
    byKey: groupBy(wanted, rule.keyOf),
  }));
  return left.flatMap((found) => {
    const [twin] = indexes.flatMap(({ rule, byKey }) =>
      appliesTo(rule, found)
        ? (byKey.get(rule.keyOf(found))?.find((twin) => rule.fits?.(found, twin) !== false) ?? [])
        : [],
    );
    // with no tag and no twin, it is someone else's
    return found.author === null && !twin ? [] : [{ found, twin }];
  });
};

/** which entry of a config stands for which declaration, in linear time */
export const pairEntries = <F extends FoundEntry>(input: {
  found: F[];
  wanted: WantedEntry[];
}): Pairing<F> => {
  const pairs: Pairing<F>['pairs'] = [];
  let left = input.found;
  let missing = input.wanted;
  for (const rule of RULES) {
    const candidates = missing.length > 0 ? left.filter((found) => appliesTo(rule, found)) : [];
    if (candidates.length === 0) continue;
    // reversed, so that `pop` gives the first in the file
    const byKey = groupBy(candidates.reverse(), rule.keyOf);

    missing = missing.filter((wanted) => {
      const same = byKey.get(rule.keyOf(wanted));
      const found = same?.at(-1);
      if (!found || rule.fits?.(found, wanted) === false) return true;
      same?.pop();
      pairs.push({ found, wanted });
      return false;
    });
    if (pairs.length === input.found.length) return { pairs, missing, surplus: [] };
    const taken = new Set(pairs.map(({ found }) => found));
    left = left.filter((found) => !taken.has(found));
  }
  return { pairs, missing, surplus: findTwins(left, input.wanted) };
};
