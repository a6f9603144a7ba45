import { InputError } from '../domain/errors';
import type { CheckedPlan, Health, Plan } from '../domain/Plan';
import type { SyncOptions } from '../domain/Settings';
import { type Snapshot, withChanges } from '../domain/Snapshot';
import { judgeFolderHealth } from '../health/cachedHealth';
import type { HealthInput } from '../health/examineHooks';
import { openFolder } from '../support/folder';
import { findProjectRoot } from '../support/paths';
import { planSync } from './planSync';
import { type Survey, surveyProject } from './survey';

export interface ProjectInput extends Pick<HealthInput, 'snapshot' | 'source'> {
  options: SyncOptions;
}

/** a conflict that the plan resolves is drift, so the hooks are judged as they will be without it */
const withoutConflicts = (survey: Survey, snapshot: Snapshot): Snapshot => {
  const conflicted = survey.configs.merge?.conflicts.map(({ path }) => path);
  if (!conflicted) return snapshot;
  return withChanges(
    snapshot,
    planSync(survey).changes.filter(({ path }) => conflicted.includes(path)),
  );
};

export const healthInputOf = (survey: Survey, { snapshot, source, options }: ProjectInput): HealthInput => ({
  snapshot: withoutConflicts(survey, snapshot),
  source,
  roles: survey.roles.map(({ author, source, hooks }) => ({ author, source, hooks })),
  bound: survey.brains.map(({ id }) => id),
  isBoundOnly: Boolean(options.brains?.length),
  allowBroken: survey.settings.allowBroken ?? [],
});

export const nothingToCheck = (): InputError =>
  new InputError(`no role is named and no agent's config has a hook, so there is nothing to check`, {
    code: 'nothing-to-check',
    fix: 'name a role, as in `rhachet-hooks init --roles guard --hooks`, or with --roles',
  });

/** a check with nothing to check does not pass */
export const withHealth = (plan: Plan, health: Health): CheckedPlan => {
  if (plan.roles.length + plan.findings.length + health.handWritten + health.broken.length === 0) {
    // a config that could not be read may well have hooks
    const [unread] = health.notices;
    throw unread?.file
      ? new InputError(unread.message, { file: unread.file, line: unread.line, fix: unread.fix ?? undefined })
      : nothingToCheck();
  }
  return { ...plan, ...health, notices: [...plan.notices, ...health.notices] };
};

/** the project around a folder, as it is on the disk */
export const openProject = (options: SyncOptions & { cwd?: string }): ProjectInput => {
  const snapshot: Snapshot = openFolder({ root: findProjectRoot({ cwd: options.cwd ?? '.' }) });
  return { snapshot, source: 'folder', options };
};

/** what has drifted in the folder, and what cannot run */
export const checkFolder = async (
  options: SyncOptions & { cwd?: string },
): Promise<{ survey: Survey; plan: CheckedPlan }> => {
  const input = openProject(options);
  const survey = await surveyProject({ ...input, needsNoRole: true });
  const plan = planSync(survey);
  const healthInput = healthInputOf(survey, input);
  // the cache goes by the files on the disk
  const health = survey.configs.merge
    ? (await (await import('../health/judgeHealth')).judgeHealth(healthInput)).health
    : await judgeFolderHealth(healthInput);
  return { survey, plan: withHealth(plan, health) };
};
