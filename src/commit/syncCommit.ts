import { isInputError } from '../domain/errors';
import type { CommitVerdict, PendingCommit } from './PendingCommit';
import { planCommit } from './planCommit';

/**
 * .what = the pre-commit hook: plans the staged files, and puts the fix into the commit
 * .why = nearly every commit is in sync, so what handles drift or an error loads only when it is needed
 */
export const syncCommit = async (commit: PendingCommit): Promise<CommitVerdict> => {
  const planned = await planCommit(commit).catch((error: unknown) => {
    if (isInputError(error)) return { error };
    throw error;
  });
  if ('error' in planned) return (await import('./handleError')).handleError(commit, planned.error);
  if (planned.plan.findings.length === 0) return 'proceed';
  return (await import('./fixCommit')).fixCommit(planned);
};
