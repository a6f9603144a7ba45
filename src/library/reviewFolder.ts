import { resolve } from 'node:path';
import type { Review } from '../domain/Review';
import type { Snapshot } from '../domain/Snapshot';
import { findBase } from '../git/findBase';
import { openGitSnapshot } from '../git/openGitSnapshot';
import { findProjectRoot } from '../project/findProject';
import { openFolder } from '../support/folder';
import { openStampedCache } from '../support/stampedCache';

/** Opens the folder, and notes the absolute path of all that is asked for. */
const openWatched = (root: string): { head: Snapshot; asked: Set<string> } => {
  const folder = openFolder({ root });
  const asked = new Set<string>();
  const watch =
    <T>(ask: (path: string) => T) =>
    (path: string): T => {
      asked.add(resolve(root, path));
      return ask(path);
    };
  return { head: { ...folder, read: watch(folder.read), list: watch(folder.list) }, asked };
};

/** Compares the folder with a commit: by default, the one at which this branch left the default branch. */
export const reviewFolder = async (options: { cwd?: string; base?: string }): Promise<Review> => {
  const startedAt = Date.now();
  const root = findProjectRoot({ cwd: options.cwd ?? '.' });
  const { commit, name } = await findBase({ root, given: options.base });
  const cache = openStampedCache<Review>({ root, name: 'review', key: [commit, name] });
  const cached = cache.read();
  if (cached) return cached;

  const base = openGitSnapshot({ root, source: { revision: commit } });
  const { head, asked } = openWatched(root);
  const { reviewHooks } = await import('./reviewHooks');
  const review = await base.unlessGitFailed(reviewHooks({ base, head, baseName: name, keepsFacts: true }));
  // Any other answer may also rest on the install, or on a registry.
  const isEmpty = review.changes.length + review.packages.length + review.notCompared.length === 0;
  if (isEmpty) cache.write({ value: review, files: [...asked], startedAt });
  return review;
};
