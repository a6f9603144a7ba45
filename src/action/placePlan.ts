import { resolve } from 'node:path';
import { posixRelative } from '../domain/files/posixRelative';
import type { Plan } from '../domain/Plan';
import type { GitPlace, GitSnapshot } from '../git/openGitSnapshot';
import { locateRemoval, modeOf } from '../git/placeChange';
import type { CommitFile } from '../git/publish/Remote';

/** a project's path from the top of the repository, links not followed */
export const fromTop = (file: string, { top, root }: GitSnapshot): string =>
  posixRelative(top, resolve(root, file));

/** null where no commit of this repository can hold the file, as in a submodule */
export const findPlace = (file: string, snapshot: GitSnapshot): Promise<GitPlace | null> =>
  snapshot.locate(file).catch(() => null);

const findPlaceToRemove = (file: string, snapshot: GitSnapshot): Promise<GitPlace | null> =>
  locateRemoval(file, snapshot).catch(() => null);

/** the plan with its paths as GitHub knows them, and the files of a commit that carries it out */
export const placePlan = async (
  plan: Plan,
  snapshot: GitSnapshot,
): Promise<{ plan: Plan; files: CommitFile[] }> => {
  const removed = new Set(plan.changes.flatMap(({ path, after }) => (after === null ? path : [])));
  const named = [
    ...plan.changes.map(({ path }) => path),
    ...[...plan.findings, ...plan.notices].map(({ file }) => file),
  ];
  const places = new Map<string, GitPlace | null>();
  for (const file of new Set(named))
    if (file) places.set(file, await (removed.has(file) ? findPlaceToRemove : findPlace)(file, snapshot));
  const pathOf = (file: string): string => places.get(file)?.path ?? fromTop(file, snapshot);

  const files = plan.changes.flatMap(({ path, after, executable }) => {
    const place = places.get(path);
    // two configs that are links to one file would overwrite each other
    if (!place || plan.changes.some((other) => other.path !== path && pathOf(other.path) === place.path))
      return [];
    return {
      path: place.path,
      mode: modeOf(place, { executable }),
      text: after,
    };
  });
  return {
    files,
    plan: {
      ...plan,
      findings: plan.findings.map((finding) => ({ ...finding, file: pathOf(finding.file) })),
      notices: plan.notices.map((notice) => ({ ...notice, file: notice.file && pathOf(notice.file) })),
      changes: plan.changes.map((change) => ({ ...change, path: pathOf(change.path) })),
    },
  };
};
