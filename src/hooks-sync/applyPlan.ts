import type { Plan } from '../domain/Plan';
import { writeChanges } from '../support/writeChanges';
import { syncSuppliedAgents } from './suppliers/callSuppliers';
import type { Survey } from './survey';
import { rememberSynced } from './syncedCommands';

/** Makes the folder hold what the plan wants. */
export const applyPlan = async ({ survey, plan }: { survey: Survey; plan: Plan }): Promise<void> => {
  writeChanges({ root: survey.root, changes: plan.changes });
  rememberSynced(survey, plan);
  if (survey.supplied.length > 0) await syncSuppliedAgents(survey);
};
