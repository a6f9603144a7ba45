import { join } from 'node:path';
import { isInputError } from '../domain/errors';
import { LOCK_FILE } from '../domain/Lock';
import { listStaged } from '../git/spawnGit';
import { mayBreakHooks } from '../project/mayBreakHooks';
import { readProject } from '../project/readProject';
import { posixRelative } from '../support/paths';
import type { CommitVerdict, PendingCommit, PlannedCommit } from './PendingCommit';
import { planCommit } from './planCommit';

/** The staged paths start at the top of the repository. */
const bearsOnHooks = async (
  { snapshot, survey, plan }: PlannedCommit,
  staged: string[],
): Promise<boolean> => {
  const paths = staged.map((path) => posixRelative(snapshot.root, join(snapshot.top, path)));
  // A changed declaration shows as drift, or in a file that `sync` has written.
  if (plan.findings.length > 0 || paths.includes(LOCK_FILE)) return true;
  // The commit may be the one that switches `strict` on.
  if (survey.settings.strict && paths.includes(survey.settingsAt.document.file)) return true;
  return paths.length > 0 && mayBreakHooks({ project: survey, paths });
};

/**
 * .what = Plans the staged files, refuses to break a hook, and puts the fix into the commit.
 * .why = Nearly every commit is in sync, so the code for drift and errors loads only when it is needed.
 */
export const syncCommit = async (pending: PendingCommit): Promise<CommitVerdict> => {
  const { snapshot } = pending;
  // Git compares the index while the plan is made. If it fails, the error is thrown where the list is awaited.
  const staged = listStaged(snapshot);
  staged.catch(() => undefined);
  const commit = { ...pending, project: await readProject(pending) };
  const planned = await snapshot.unlessGitFailed(planCommit(commit)).catch((error: unknown) => {
    if (isInputError(error)) return { error };
    throw error;
  });
  if ('error' in planned) return (await import('./handleError')).handleError(commit, planned.error);
  if (await snapshot.unlessGitFailed(bearsOnHooks(planned, await staged))) {
    const verdict = await (await import('./refuseBreakage')).refuseBreakage(planned);
    if (verdict === 'stop') return verdict;
  }
  if (planned.plan.findings.length === 0) return 'proceed';
  return (await import('./fixCommit')).fixCommit(planned);
};
