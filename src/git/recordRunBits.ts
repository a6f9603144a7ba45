import { ifPlaceable, openGitSnapshot } from './openGitSnapshot';
import { runGit } from './runGit';
import { EXECUTABLE_MODE, FILE_MODE } from './trees';

/**
 * .what = Marks the tracked files among a project's paths as executable in the index.
 * .why = Windows has no run bit for git to see, and `git add --chmod` would also stage a file's edits.
 */
export const recordRunBits = async ({ root, paths }: { root: string; paths: string[] }): Promise<void> => {
  const index = openGitSnapshot({ root, source: 'index' });
  const places = await Promise.all(paths.map((path) => ifPlaceable(index.locate(path))));
  // A new entry would drop a mark such as skip-worktree.
  const records = places.flatMap((place) =>
    place?.entry?.mode === FILE_MODE && !place.entry.marks?.length
      ? `${EXECUTABLE_MODE} ${place.entry.oid}\t${place.path}\0`
      : [],
  );
  if (records.length > 0)
    await runGit({ cwd: index.top, args: ['update-index', '-z', '--index-info'], stdin: records.join('') });
};
