import type { CodeDiff } from '../domain/Review';
import type { FileChange } from '../domain/Snapshot';
import { type Guards, markLines } from './markLines';

/** A file's text, its bytes where it is no text, or null where it is absent. */
export type Content = string | Uint8Array | null;

/** A checkout on Windows may have other line ends than the commit, and that is no change. */
export const isSameContent = (a: Content, b: Content): boolean =>
  typeof a === 'string' && typeof b === 'string'
    ? a === b || a.replaceAll('\r\n', '\n') === b.replaceAll('\r\n', '\n')
    : a === null || b === null
      ? a === b
      : Buffer.from(a).equals(Buffer.from(b));

/** An empty `__init__.py` runs nothing. Any other empty file may be a switch that a hook looks for. */
export const isSameCode = (file: string, a: Content, b: Content): boolean =>
  /(^|\/)__init__\.py$/.test(file) ? isSameContent(a ?? '', b ?? '') : isSameContent(a, b);

export interface Describers extends Guards {
  diffLinesOf(changes: FileChange[]): Iterable<string>;
}

const isBinary = (content: Content): boolean =>
  content !== null && (typeof content !== 'string' || content.includes('\0'));

// One long line does not make a file minified, or it would serve to hide the rest of the diff.
const isMinified = (text: string): boolean =>
  text.length > 5000 && text.length / text.split('\n').length > 500;

const isShellScript = (file: string, text: string): boolean =>
  /^\uFEFF?#!/.test(text) ? /^.*\b(ba|z|k|da)?sh\b/.test(text) : /(\.(ba|z)?sh|(^|\/)[^./]+)$/.test(file);

/** Gives the numbers of the lines that a diff adds. */
const addedLinesOf = (hunks: string[]): Set<number> => {
  const added = new Set<number>();
  let next = 0;
  for (const line of hunks) {
    if (line[0] === '@') next = Number(/\+(\d+)/.exec(line)?.[1]);
    else if (line[0] === '+') added.add(next++);
    else if (line[0] === ' ') next++;
  }
  return added;
};

/** Gives the diff of a file or of a package script, with marks on the lines that it adds. */
export const describeCode = (
  input: Pick<CodeDiff, 'file' | 'script' | 'formChanges'> & { before: Content; after: Content },
  context: Describers,
): CodeDiff => {
  const { file, script, formChanges } = input;
  const status = input.before === null ? 'added' : input.after === null ? 'removed' : 'changed';
  const about = { file, script, status, ...(formChanges?.length && { formChanges }) } as const;
  if (isSameContent(input.before, input.after)) return { ...about, opaque: null, diff: '', marks: [] };
  if (isBinary(input.after)) return { ...about, opaque: 'binary', diff: '', marks: [] };
  const [before = null, after = null] = [input.before, input.after].map((content) =>
    typeof content === 'string' && !isBinary(content) ? content.replaceAll('\r\n', '\n') : null,
  );
  if (after !== null && isMinified(after)) return { ...about, opaque: 'minified', diff: '', marks: [] };

  // The first two lines name the file.
  const hunks = [...context.diffLinesOf([{ path: file, before, after }])].slice(2);
  const added = addedLinesOf(hunks);
  const text = after ?? '';
  const isShell = script !== null || isShellScript(file, text);
  const marks = markLines({ text, isShell, isNew: (line) => added.has(line) }, context);
  return { ...about, opaque: null, diff: hunks.join('\n'), marks };
};
