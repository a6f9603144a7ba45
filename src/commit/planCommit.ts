import { needsRuntime } from '../domain/AgentWire';
import { nothingToCheck } from '../hooks-sync/checkProject';
import { detectBrains } from '../hooks-sync/chooseBrains';
import { planSync } from '../hooks-sync/planSync';
import type { Configs } from '../hooks-sync/readConfigs';
import { surveyProject } from '../hooks-sync/survey';
import { refuseUnstagedCode } from './loadedFiles';
import type { PendingCommit, PlannedCommit } from './PendingCommit';

/** Claude Code's settings often hold other things alone */
const mayHaveHooks = (configs: Configs): boolean =>
  detectBrains(configs).some(
    (agent) => needsRuntime(agent) || configs.files.text(agent.configFile)?.includes('"hooks"'),
  );

/** the plan for what is being committed; writes nothing */
export const planCommit = async (commit: PendingCommit): Promise<PlannedCommit> => {
  const { snapshot, options } = commit;
  const survey = await surveyProject({ snapshot, options, needsNoRole: true });
  await refuseUnstagedCode({ snapshot, roles: survey.roles });
  const planned = { ...commit, survey, plan: planSync(survey) };
  if (survey.roles.length + planned.plan.findings.length === 0 && !mayHaveHooks(survey.configs))
    throw nothingToCheck();
  if (!survey.roles.some(({ source }) => source.kind === 'package' && source.isLinked)) return planned;

  const stale = await (await import('./staleBuilds')).findStaleBuilds(planned);
  if (stale.length === 0) return planned;
  const withoutStale = { ...survey, frozen: [...survey.frozen, ...stale] };
  return { ...commit, survey: withoutStale, plan: planSync(withoutStale) };
};
