import { diffArrays } from 'diff';

/** a line of a diff, with its sign: ` `, `-` or `+` */
export type DiffLine = [sign: string, text: string];

// the library's time grows with the square of the number of changed lines
const MOST_EDITS = 200;

/** a line near the middle that each side has exactly once, and so very likely the same line */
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
  // of a few neighbours the median shift wins, so that a line which was moved far is not taken
  const middle = anchors.length >> 1;
  const nearby = anchors.slice(Math.max(0, middle - 4), middle + 5).sort(([a, b], [c, d]) => b - a - (d - c));
  return nearby[nearby.length >> 1] ?? null;
};

/** lazy, so that a report which shows only the start of a large diff pays only for that */
export function* diffLines(before: string[], after: string[]): Generator<DiffLine> {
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
