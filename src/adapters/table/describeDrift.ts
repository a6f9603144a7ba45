import { RUNTIME_AUTHOR } from '../../domain/author';
import { describeSlot } from '../../domain/events';
import { type DriftKind, drift, type Problem } from '../../domain/Problem';
import { groupBy } from '../../domain/values';
import type { JsonDocument, JsonPath } from '../../support/JsonDocument';
import { alteringGroupKeysOf, isInPlace, wrongKeysOf } from './compareEntry';
import type { FoundEntry, Pair, TableDialect, WantedEntry } from './HookTable';
import type { Pairing } from './pairEntries';

type Drift = [kind: DriftKind, message?: string];

export const RUNTIME_PROBLEMS: Partial<Record<DriftKind, string>> = {
  missing: 'is absent, so nothing calls the runtime, and the hooks never run in this agent',
  stale: 'calls the runtime, though no hook needs it any more',
  changed: 'differs from the text that is known to work',
};

const misplacementOf = (pair: Pair, dialect: TableDialect): Drift | null => {
  const { found, wanted } = pair;
  if (found.deadBecause) return ['misplaced', found.deadBecause];
  if (found.event === wanted.event) return null;
  const problem =
    found.event === 'PreToolUse' && wanted.event === 'PostToolUse'
      ? 'runs before the tool, but is declared to run after it, so it never sees the result'
      : `runs at ${found.event}, but is declared for ${wanted.event}`;
  return ['misplaced', dialect.explain?.(pair, []) ?? problem];
};

const describeKey = ({ found, wanted }: Pair, key: string): string | undefined => {
  const [actual, declared] = [found.value[key], wanted.value[key]];
  if (declared === undefined)
    return `has an undeclared "${key}": ${JSON.stringify(actual)}, which changes when or how it runs`;
  if (actual === undefined && key !== 'timeout')
    return `runs without its "${key}": ${JSON.stringify(declared)}`;
  if (wanted.author === RUNTIME_AUTHOR) return undefined;
  if (key !== 'timeout') return `has another "${key}" than is declared`;
  const now = typeof actual === 'number' ? `may run for ${actual} s` : 'has no valid timeout';
  return `${now}, but is declared with ${declared} s`;
};

const differenceOf = (pair: Pair, dialect: TableDialect): Drift | null => {
  const { found, wanted } = pair;
  if (!isInPlace(pair))
    return (
      misplacementOf(pair, dialect) ?? [
        'changed',
        found.matcher === wanted.matcher
          ? `is in a group with "${alteringGroupKeysOf(found)[0]}", which changes when or how it runs`
          : `fires for "${found.matcher}", but is declared for "${wanted.matcher}"`,
      ]
    );
  const wrong = wrongKeysOf(pair);
  if (wrong.length === 0) return null;
  const keys = wrong.filter((key) => key !== 'author');
  if (keys.length === 0) return ['untagged'];
  return ['changed', dialect.explain?.(pair, keys) ?? describeKey(pair, keys[0] as string)];
};

/** Words a pairing as problems for the user. */
export const describeDrift = (input: {
  pairing: Pairing<FoundEntry>;
  document: Pick<JsonDocument, 'file' | 'lineOf'>;
  /** The list that a missing entry would join, and its path. */
  placeOf: (wanted: WantedEntry) => string;
  pathOf: (place: string) => JsonPath;
  isActive: (author: string) => boolean;
  dialect?: TableDialect;
}): Problem[] => {
  const { pairing, document, dialect = {} } = input;
  const asFinding = (
    [kind, message]: Drift,
    author: string | null,
    entry: FoundEntry | WantedEntry,
    line: number | null,
  ): Problem =>
    drift(kind, {
      author,
      file: document.file,
      line,
      event: describeSlot(entry),
      command: entry.command,
      message: message ?? (author === RUNTIME_AUTHOR ? RUNTIME_PROBLEMS[kind] : undefined),
    });

  const findings: Problem[] = [];
  for (const pair of pairing.pairs) {
    const { found, wanted } = pair;
    const difference = differenceOf(pair, dialect);
    if (difference) findings.push(asFinding(difference, wanted.author, wanted, document.lineOf(found.path)));
  }
  for (const [place, missing] of groupBy(pairing.missing, input.placeOf)) {
    const line = document.lineOf(input.pathOf(place));
    for (const wanted of missing) findings.push(asFinding(['missing'], wanted.author, wanted, line));
  }
  for (const { found, twin } of pairing.surplus) {
    const author = found.author ?? twin?.author ?? '';
    const isOwned = author === RUNTIME_AUTHOR || input.isActive(author);
    const difference: Drift = twin
      ? (misplacementOf({ found, wanted: twin }, dialect) ?? ['duplicate'])
      : [isOwned ? 'stale' : 'orphan'];
    findings.push(asFinding(difference, author, found, document.lineOf(found.path)));
  }
  return findings;
};
