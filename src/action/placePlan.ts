import { resolve } from 'node:path';
import type { CheckedPlan } from '../domain/Plan';
import type { Problem } from '../domain/Problem';
import type { FileChange } from '../domain/Snapshot';
import { groupBy } from '../domain/values';
import { type GitPlace, type GitSnapshot, ifPlaceable, locateRemoval, modeOf } from '../git/openGitSnapshot';
import type { CommitFile } from '../git/publish/Remote';
import { posixRelative } from '../support/paths';

/** Gives a project's path from the top of the repository, without following links. */
export const fromTop = (file: string, { top, root }: GitSnapshot): string =>
  posixRelative(top, resolve(root, file));

const placeOf = (file: string, isRemoved: boolean, snapshot: GitSnapshot): Promise<GitPlace | null> =>
  ifPlaceable(isRemoved ? locateRemoval(file, snapshot) : snapshot.locate(file));

/** Lists the files of a commit that makes these changes, as far as a commit can. */
export const placeChanges = async (changes: FileChange[], snapshot: GitSnapshot): Promise<CommitFile[]> => {
  const files: CommitFile[] = [];
  for (const change of changes) {
    const { path, after: text, encoding } = change;
    const place = await placeOf(path, text === null, snapshot);
    if (place) files.push({ path: place.path, mode: modeOf(place, change), text, encoding });
  }
  // Two configs that are links to one file would overwrite each other.
  return [...groupBy(files, ({ path }) => path).values()].flatMap((alike) => (alike.length > 1 ? [] : alike));
};

/** Rewrites the plan's paths as GitHub knows them. */
export const placePlan = async (plan: CheckedPlan, snapshot: GitSnapshot): Promise<CheckedPlan> => {
  const removed = new Set(plan.changes.flatMap(({ path, after }) => (after === null ? path : [])));
  const named = [
    ...plan.changes.map(({ path }) => path),
    ...[...plan.findings, ...plan.broken, ...plan.notices].map(({ file }) => file),
  ];
  const paths = new Map([['', '']]);
  for (const file of named)
    if (!paths.has(file))
      paths.set(file, (await placeOf(file, removed.has(file), snapshot))?.path ?? fromTop(file, snapshot));
  const placed = (problem: Problem): Problem => ({ ...problem, file: paths.get(problem.file) as string });
  return {
    ...plan,
    findings: plan.findings.map(placed),
    broken: plan.broken.map(placed),
    notices: plan.notices.map(placed),
    changes: plan.changes.map((change) => ({ ...change, path: paths.get(change.path) as string })),
  };
};
