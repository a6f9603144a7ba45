import { isDeepStrictEqual } from 'node:util';
import type { FileChange } from '../domain/Snapshot';
import { listVersions } from '../git/history';
import { resolveInside } from '../support/folder';
import { findRepoTop, posixRelative } from '../support/paths';
import { eolOf } from '../support/text';

const SET_UP = /rhachet-hooks|"author":\s*"repo=/;

/** Gives a config as it was last committed without an owned hook, or null if git knows no such version. */
export const readOriginal = async ({
  root,
  path,
}: {
  root: string;
  path: string;
}): Promise<string | null> => {
  const top = findRepoTop(root);
  if (!top) return null;
  const fromTop = posixRelative(top, resolveInside({ root, boundary: top, path }));
  for await (const text of listVersions({ top, path: fromTop })) if (!SET_UP.test(text)) return text;
  return null;
};

const isEmpty = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && Object.values(value).every((item) => item === undefined);

/**
 * Gives what a JSON text says, without its empty lists and objects, and without the `"version": 1` that we add where
 * an agent wants it. A text that is not plain JSON stands for itself.
 */
const meaningOf = (text: string | null): unknown => {
  try {
    return JSON.parse(text?.replace(/^\uFEFF/, '') ?? '{}', (key, value) =>
      isEmpty(value) || (key === 'version' && value === 1) ? undefined : value,
    );
  } catch {
    return text;
  }
};

const EMPTIED = /^\s*\{\s*("hooks"\s*:\s*\{\s*\}\s*)?\}\s*$/;

/**
 * .what = Restores a config's original text if, without our entries, it means the same. A file that we made and emptied
 *        is deleted.
 * .why = A plan cannot know whether an empty `"hooks": {}`, or the file itself, was there before.
 */
export const restoreOriginal = async <T extends FileChange>({
  root,
  change,
}: {
  root: string;
  change: T;
}): Promise<T> => {
  // A file that is wholly ours has no original, though its text may not name us.
  if (SET_UP.test(change.path) || !SET_UP.test(change.before ?? '')) return change;
  const original = await readOriginal({ root, path: change.path });
  if (original !== null && isDeepStrictEqual(meaningOf(change.after), meaningOf(original)))
    return { ...change, after: original.replace(/\r?\n/g, eolOf(change.before)) };
  return original === null && EMPTIED.test(change.after ?? '') ? { ...change, after: null } : change;
};
