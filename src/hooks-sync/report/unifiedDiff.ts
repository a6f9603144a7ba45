import type { FileChange } from '../../domain/Snapshot';
import { type DiffLine, diffLines } from './diffLines';

const CONTEXT = 3;

/** each line keeps its end, so that a last line without one differs from the same line with it */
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
  // how many of the pending lines come after the last change; null until there is one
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

/** the lines of a unified diff that `git apply` takes, without their line feeds */
export function* unifiedDiffLines(changes: FileChange[]): Generator<string> {
  for (const { path, before, after } of changes) {
    yield before === null ? '--- /dev/null' : `--- a/${path}`;
    yield after === null ? '+++ /dev/null' : `+++ b/${path}`;
    yield* renderHunks(diffLines(linesOf(before), linesOf(after)));
  }
}

export const unifiedDiff = (changes: FileChange[]): string =>
  Array.from(unifiedDiffLines(changes), (line) => `${line}\n`).join('');
