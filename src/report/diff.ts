import { diffArrays } from 'diff';
import type { FileChange } from '../domain/Snapshot';

/** A line of a diff has the sign ` `, `-` or `+`. */
type DiffLine = [sign: string, text: string];

// The library's time grows with the square of the number of moved or repeated lines: its `structuredPatch` took
// 0.2 s for 1,000 reordered entries, and 2.7 s for 4,000. So past this limit we split the texts at a shared line,
// and as `structuredPatch` takes no ready-made diff, we also write the hunks.
const MOST_EDITS = 200;

/** Finds a line near the middle that each side has exactly once, and that is very likely the same line. */
const findAnchor = (before: string[], after: string[]): [number, number] | null => {
  const indexOnce = (lines: string[]): Map<string, number> => {
    const indexes = new Map<string, number>();
    for (const [index, line] of lines.entries()) indexes.set(line, indexes.has(line) ? -1 : index);
    return indexes;
  };
  const inAfter = indexOnce(after);
  const anchors = [...indexOnce(before)]
    .map(([line, index]): [number, number] => [index, inAfter.get(line) ?? -1])
    .filter(([left, right]) => left >= 0 && right >= 0);
  // Of a few neighbours, the one with the median shift is taken, so that a line which moved far is not.
  const middle = anchors.length >> 1;
  const nearby = anchors.slice(Math.max(0, middle - 4), middle + 5).sort(([a, b], [c, d]) => b - a - (d - c));
  return nearby[nearby.length >> 1] ?? null;
};

/** This is lazy, so that a report which shows only the start of a large diff pays only for that. */
function* diffLines(before: string[], after: string[]): Generator<DiffLine> {
  const parts = diffArrays(before, after, { maxEditLength: MOST_EDITS });
  if (parts) {
    for (const { added, removed, value } of parts)
      for (const line of value) yield [added ? '+' : removed ? '-' : ' ', line];
    return;
  }
  const anchor = findAnchor(before, after);
  if (!anchor) {
    for (const line of before) yield ['-', line];
    for (const line of after) yield ['+', line];
    return;
  }
  const [left, right] = anchor;
  yield* diffLines(before.slice(0, left), after.slice(0, right));
  yield [' ', before[left] as string];
  yield* diffLines(before.slice(left + 1), after.slice(right + 1));
}

const CONTEXT = 3;

/** Each line keeps its end, so that a last line without one differs from the same line with it. */
const linesOf = (text: string | null): string[] => text?.match(/[^\n]*\n|[^\n]+/g) ?? [];

function* renderHunk(lines: DiffLine[], start: { before: number; after: number }): Generator<string> {
  const rangeOf = (first: number, otherSign: string): string => {
    const count = lines.filter(([sign]) => sign !== otherSign).length;
    return `${count === 0 ? first - 1 : first},${count}`;
  };
  yield `@@ -${rangeOf(start.before, '+')} +${rangeOf(start.after, '-')} @@`;
  for (const [sign, text] of lines) {
    yield sign + text.replace(/\n$/, '');
    if (!text.endsWith('\n')) yield '\\ No newline at end of file';
  }
}

function* renderHunks(diff: Iterable<DiffLine>): Generator<string> {
  const start = { before: 1, after: 1 };
  let pending: DiffLine[] = [];
  // This counts the pending lines after the last change. It is null until there is a change.
  let unchanged: number | null = null;
  const drop = (count: number): void => {
    for (const [sign] of pending.slice(0, count)) {
      if (sign !== '+') start.before += 1;
      if (sign !== '-') start.after += 1;
    }
    pending = pending.slice(count);
  };
  for (const line of diff) {
    pending.push(line);
    if (line[0] !== ' ') unchanged = 0;
    else if (unchanged !== null && ++unchanged > 2 * CONTEXT) {
      yield* renderHunk(pending.slice(0, CONTEXT - unchanged), start);
      unchanged = null;
    }
    if (unchanged === null) drop(Math.max(0, pending.length - CONTEXT));
  }
  if (unchanged !== null)
    yield* renderHunk(pending.slice(0, pending.length - Math.max(0, unchanged - CONTEXT)), start);
}

/** Gives the lines of a unified diff that `git apply` takes, without their line feeds. */
export function* unifiedDiffLines(changes: FileChange[]): Generator<string> {
  for (const { path, before, after, isGenerated } of changes) {
    if (isGenerated) continue;
    yield before === null ? '--- /dev/null' : `--- a/${path}`;
    yield after === null ? '+++ /dev/null' : `+++ b/${path}`;
    yield* renderHunks(diffLines(linesOf(before), linesOf(after)));
  }
}

export const unifiedDiff = (changes: FileChange[]): string =>
  Array.from(unifiedDiffLines(changes), (line) => `${line}\n`).join('');
