import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, messageOf } from '../domain/errors';
import type { FileChange } from '../domain/Snapshot';
import { storeBlob } from './history';
import { type GitSnapshot, locateRemoval, modeOf } from './openGitSnapshot';
import { runGit } from './runGit';
import { placeOfIndex } from './trees';

const LOCK_WAITS_MS = [20, 50, 100, 200, 400, 800, 1600];

/** With `git commit <paths>`, git commits from an index of its own, and holds the lasting one as its lock file. */
export const findLastingIndex = (): string | undefined => {
  const file = process.env.GIT_INDEX_FILE ?? '';
  return /^next-index-\d+\.lock$/.test(basename(file)) ? join(dirname(file), 'index.lock') : undefined;
};

interface Step {
  path: string;
  /** A removal has no content. */
  content?: { mode: string; oid: string; marks: string[] };
}

const storeChange = async (change: FileChange, snapshot: GitSnapshot): Promise<Step> => {
  if (change.after === null) return locateRemoval(change.path, snapshot);
  const place = await snapshot.locate(change.path);
  // The text came from the index, so it has been through git's filters already.
  const oid = await storeBlob({ top: snapshot.top, text: Buffer.from(change.after, change.encoding) });
  return { path: place.path, content: { mode: modeOf(place, change), oid, marks: place.entry?.marks ?? [] } };
};

// The order matters: a switch applies to every bare path after it, and a mark overrides a removal.
const argumentsOf = (steps: Step[]): string[] => [
  ...steps.flatMap(({ path, content }) =>
    content ? ['--add', '--cacheinfo', content.mode, content.oid, path] : ['--force-remove', `./${path}`],
  ),
  ...['--skip-worktree', '--assume-unchanged'].flatMap((mark) =>
    steps.flatMap(({ path, content }) => (content?.marks.includes(mark) ? [mark, `./${path}`] : [])),
  ),
];

/**
 * .what = Stores the new texts in git, and gives a function that puts them all into the index in one step.
 * .why = `git add` would sweep a file's unstaged edits into the commit.
 */
export const prepareStaging = async (input: {
  snapshot: GitSnapshot;
  changes: FileChange[];
  indexFile?: string;
}): Promise<() => Promise<void>> => {
  const { snapshot, changes, indexFile = process.env.GIT_INDEX_FILE } = input;
  const steps = await Promise.all(changes.map((change) => storeChange(change, snapshot)));
  const place = placeOfIndex({ top: snapshot.top, indexFile });
  const stage = async ([wait, ...later]: number[]): Promise<void> => {
    // To write the lock file of a commit that has ended would bar every later git command.
    if (indexFile?.endsWith('.lock') && !existsSync(indexFile))
      throw new InputError('the commit was cancelled');
    try {
      await runGit({ ...place, args: ['update-index', ...argumentsOf(steps)] });
    } catch (error) {
      // An editor's `git status`, or a hook that runs beside this one, may hold the lock for a moment.
      if (wait === undefined || !messageOf(error).includes('.lock')) throw error;
      await sleep(wait);
      await stage(later);
    }
  };
  return async () => (steps.length > 0 ? stage(LOCK_WAITS_MS) : undefined);
};
