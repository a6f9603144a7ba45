import { isDeepStrictEqual } from 'node:util';
import { RUNTIME_AUTHOR } from '../../domain/author';
import { describeSlot } from '../../domain/events';
import { type Finding, type FindingKind, PROBLEM_OF_KIND } from '../../domain/Plan';
import { groupBy } from '../../domain/values';
import type { JsonDocument, JsonPath } from '../../support/JsonDocument';
import type { FoundEntry, WantedEntry } from './HookTable';
import type { Pairing } from './pairEntries';

type Drift = [kind: FindingKind, problem?: string];

export const RUNTIME_PROBLEMS: Partial<Record<FindingKind, string>> = {
  missing: 'is absent, so nothing calls the runtime, and the hooks never run in this agent',
  stale: 'calls the runtime, though no hook needs it any more',
  changed: 'differs from the text that is known to work',
};

const SKIPPED = 'is skipped in an agent that no longer runs it by other means';

/** the keys of ours whose values are wrong; keys that someone added are theirs */
export const wrongKeysOf = ({ found, wanted }: { found: FoundEntry; wanted: WantedEntry }): string[] =>
  Object.keys(found.ourKey ? { ...wanted.value, [found.ourKey]: true } : wanted.value).filter(
    (key) =>
      found.value[key] !== wanted.value[key] && !isDeepStrictEqual(found.value[key], wanted.value[key]),
  );

export const isInPlace = ({ found, wanted }: { found: FoundEntry; wanted: WantedEntry }): boolean =>
  !found.deadBecause && found.event === wanted.event && found.matcher === wanted.matcher;

const misplacementOf = (found: FoundEntry, wanted: WantedEntry): Drift | null => {
  if (found.deadBecause) return ['misplaced', found.deadBecause];
  if (found.event === wanted.event) return null;
  if (found.event === 'PreToolUse' && wanted.event === 'PostToolUse')
    return [
      'misplaced',
      'runs before the tool, but is declared to run after it, so it never sees the result',
    ];
  if (found.event === 'PostCompact' && wanted.event === 'SessionStart')
    return ['misplaced', 'runs at PostCompact, whose output never reaches the model'];
  return ['misplaced', `runs at ${found.event}, but is declared for ${wanted.event}`];
};

const differenceOf = (pair: { found: FoundEntry; wanted: WantedEntry }): Drift | null => {
  const { found, wanted } = pair;
  if (!isInPlace(pair))
    return (
      misplacementOf(found, wanted) ?? [
        'changed',
        `fires for "${found.matcher}", but is declared for "${wanted.matcher}"`,
      ]
    );
  const wrong = wrongKeysOf(pair);
  if (wrong.length === 0) return null;
  const keys = wrong.filter((key) => key !== 'powershell');
  if (keys.length === 0)
    return ['changed', wanted.value.powershell ? 'makes Copilot on Windows refuse every tool' : SKIPPED];
  if (keys.length === 1 && keys[0] === 'author') return ['untagged'];
  if (wanted.author === RUNTIME_AUTHOR) return ['changed'];
  if (keys.includes('timeout')) {
    const { timeout } = found.value;
    const actual = typeof timeout === 'number' ? `may run for ${timeout} s` : 'has no valid timeout';
    return ['changed', `${actual}, but is declared with ${wanted.value.timeout} s`];
  }
  if (!keys.includes('command')) return ['changed', `has another "${keys[0]}" than is declared`];
  return wanted.value.command === wanted.command
    ? ['changed', SKIPPED]
    : ['changed', 'would fire twice in an agent that also reads this file'];
};

/** a pairing in the user's words */
export const describeDrift = (input: {
  pairing: Pairing<FoundEntry>;
  document: Pick<JsonDocument, 'file' | 'lineOf'>;
  /** the list that a missing entry would join, and its path */
  placeOf: (wanted: WantedEntry) => string;
  pathOf: (place: string) => JsonPath;
  isActive: (author: string) => boolean;
}): Finding[] => {
  const { pairing, document } = input;
  const asFinding = (
    [kind, problem]: Drift,
    author: string | null,
    entry: FoundEntry | WantedEntry,
    line: number | null,
  ): Finding => ({
    kind,
    author,
    file: document.file,
    line,
    event: describeSlot(entry),
    command: entry.command,
    problem:
      problem ?? (author === RUNTIME_AUTHOR ? RUNTIME_PROBLEMS[kind] : undefined) ?? PROBLEM_OF_KIND[kind],
  });

  const findings: Finding[] = [];
  for (const pair of pairing.pairs) {
    const { found, wanted } = pair;
    const drift = differenceOf(pair);
    if (drift) findings.push(asFinding(drift, wanted.author, wanted, document.lineOf(found.path)));
  }
  for (const [place, missing] of groupBy(pairing.missing, input.placeOf)) {
    const line = document.lineOf(input.pathOf(place));
    for (const wanted of missing) findings.push(asFinding(['missing'], wanted.author, wanted, line));
  }
  for (const { found, twin } of pairing.surplus) {
    const author = found.author ?? twin?.author ?? '';
    const isOwned = author === RUNTIME_AUTHOR || input.isActive(author);
    const drift: Drift = twin
      ? (misplacementOf(found, twin) ?? ['duplicate'])
      : [isOwned ? 'stale' : 'orphan'];
    findings.push(asFinding(drift, author, found, document.lineOf(found.path)));
  }
  return findings;
};
