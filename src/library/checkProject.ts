import type { CheckedPlan, Health, Plan } from '../domain/Plan';
import type { SyncOptions } from '../domain/Settings';
import { judgeFolderHealth } from '../health/cachedHealth';
import { planSync } from '../hooks-sync/planSync';
import { type Survey, toSurvey } from '../hooks-sync/survey';
import { readFolder } from '../project/readProject';
import { refuseEmpty } from '../project/refuseEmpty';
import { checkOwnRoles } from './checkOwnRoles';

export const withHealth = (plan: Plan, health: Health): CheckedPlan => ({
  ...plan,
  ...health,
  notices: [...plan.notices, ...health.notices],
});

/** What has drifted in the folder, and what cannot run. */
export const checkFolder = async (
  options: SyncOptions & { cwd?: string },
  { withOwnRoles = false } = {},
): Promise<{ survey: Survey; plan: CheckedPlan }> => {
  const startedAt = Date.now();
  const survey = await toSurvey(await readFolder(options));
  const plan = planSync(survey);
  const health = await judgeFolderHealth(survey, startedAt);
  if (withOwnRoles)
    return { survey, plan: withHealth(plan, await checkOwnRoles(survey, health, options.cwd ?? '.')) };
  // Where the cache has counted hooks, the configs need not be read again to find one.
  if (health.handWritten + health.unjudged.length === 0) await refuseEmpty(survey);
  return { survey, plan: withHealth(plan, health) };
};
