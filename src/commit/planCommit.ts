import { planSync } from '../hooks-sync/planSync';
import { toSurvey } from '../hooks-sync/survey';
import { refuseEmpty } from '../project/refuseEmpty';
import { refuseUnstagedCode } from './loadedFiles';
import type { PlannedCommit, ReadCommit } from './PendingCommit';
import { findStaleBuilds } from './staleBuilds';

/** Plans the staged files, and writes nothing. */
export const planCommit = async ({ project, ...commit }: ReadCommit): Promise<PlannedCommit> => {
  const survey = await toSurvey(project);
  await refuseUnstagedCode(project, commit.snapshot.top);
  const planned = { ...commit, survey, plan: planSync(survey) };
  await refuseEmpty(survey);
  if (!survey.roles.some(({ source }) => source.kind === 'package' && source.isLinked)) return planned;

  const stale = await findStaleBuilds(planned);
  if (stale.length === 0) return planned;
  const withoutStale = { ...survey, frozen: [...survey.frozen, ...stale] };
  return { ...commit, survey: withoutStale, plan: planSync(withoutStale) };
};
