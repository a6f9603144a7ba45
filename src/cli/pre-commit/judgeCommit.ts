import type { Plan } from '../../domain/Plan';
import { planSync } from '../../hooks-sync/planSync';
import type { Survey } from '../../hooks-sync/Survey';
import { surveyProject } from '../../hooks-sync/surveyProject';
import type { Commit } from './Commit';
import { refuseUnstagedCode } from './refuseUnstagedCode';

/** the plan for what is being committed; writes nothing */
export const judgeCommit = async ({ snapshot, flags }: Commit): Promise<{ survey: Survey; plan: Plan }> => {
  const survey = await surveyProject({ snapshot, options: flags });
  await refuseUnstagedCode({ snapshot, roles: survey.roles });
  const plan = planSync(survey);
  if (!survey.roles.some(({ source }) => source.kind === 'package' && source.isLinked))
    return { survey, plan };

  const held = await (await import('./holdStaleBuilds')).holdStaleBuilds({ snapshot, survey, plan });
  return held.length === 0
    ? { survey, plan }
    : { survey: { ...survey, held }, plan: planSync({ ...survey, held }) };
};
