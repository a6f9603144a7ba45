import type { CheckedPlan, Repairable } from '../domain/Plan';
import { withChanges } from '../domain/Snapshot';
import { type GitSnapshot, ifPlaceable } from '../git/openGitSnapshot';
import type { CommitFile } from '../git/publish/Remote';
import { EXECUTABLE_MODE } from '../git/trees';
import { fileOfRepair, planRepairs } from '../repair/planRepairs';

/** The files of a commit that fixes the drift and also makes these repairs. */
export interface RepairedCommit {
  files: CommitFile[];
  repairs: Repairable[];
}

/** Lays the repairs over the files that fix the drift. The plan's paths must still start at the project. */
export const addRepairs = async (input: {
  plan: CheckedPlan;
  files: CommitFile[];
  snapshot: GitSnapshot;
}): Promise<RepairedCommit> => {
  const { plan, snapshot } = input;
  const files = new Map(input.files.map((file) => [file.path, file]));
  const carried = new Set<string>();
  const synced = withChanges(snapshot, plan.changes);
  for (const { path, after, gainsRunBit } of await planRepairs({ snapshot: synced, repairs: plan.repairs })) {
    const place = await ifPlaceable(snapshot.locate(path));
    if (!place?.entry) continue;
    // A script that only gains its run bit may be a compiled program, so it is carried as bytes.
    const bytes = after === null && Buffer.from((await snapshot.readBytes?.(path)) ?? []).toString('base64');
    const content = bytes === false ? { text: after } : { text: bytes, encoding: 'base64' as const };
    files.set(place.path, {
      path: place.path,
      mode: gainsRunBit ? EXECUTABLE_MODE : place.entry.mode,
      ...content,
    });
    carried.add(path);
  }
  return {
    files: [...files.values()],
    repairs: plan.repairs.filter((each) => carried.has(fileOfRepair(each))),
  };
};
