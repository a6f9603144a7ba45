import { needsReviewer } from '../domain/Review';
import type { ActionRun, Ended } from './ActionRun';
import { checkCommit, openCommit } from './checkCommit';
import { chooseRoute } from './chooseRoute';
import { commentOnOutcome } from './comment';
import { playTests } from './playTests';
import { readInputs } from './readInputs';
import { readTrigger } from './readTrigger';

import { reportError, reportOutcome, reportPlan, reportTests, warn } from './reportRun';

const DRIFTED = 'the hooks have drifted from what their roles declare';

/** A repair starts code that lay dead, so it needs a review of its own, and is never pushed to someone's branch. */
const withOwnChanges = async (checked: ActionRun, base: string): Promise<ActionRun> => {
  const run = { ...checked, ...checked.repaired };
  if (run.plan.findings.length === 0) return run;
  const review = await (await import('./reviewCommit')).reviewOwnChanges(base, run);
  // The review knows nothing of the repairs, so beside them it may not say that nothing changes.
  return run.repairs && !needsReviewer(review) ? run : { ...run, review };
};

const handleDrift = async (run: ActionRun): Promise<Ended> => {
  const hasDrift = run.plan.findings.length > 0;
  const leave = (message: string): Ended => ({
    run,
    outcome: { operation: 'none', ...(hasDrift && { failure: { message } }) },
  });
  if (run.inputs.mode === 'check') return leave(DRIFTED);

  const route = chooseRoute(run);
  if (route.kind === 'nowhere') return leave(`${DRIFTED}, and ${route.why}`);
  // With no drift, the only work is to propose repairs, or to withdraw an autofix pull request.
  if (!hasDrift && (route.kind === 'pullRequest' || !run.inputs.token)) return leave(DRIFTED);
  const fixing = route.kind === 'branch' ? await withOwnChanges(run, route.base) : run;
  return { run: fixing, outcome: await (await import('./fix/autofix')).autofix({ run: fixing, route }) };
};

const main = async (): Promise<void> => {
  const inputs = readInputs();
  const trigger = readTrigger(inputs);
  const snapshot = await openCommit(inputs, trigger);
  const checked = await checkCommit(inputs, snapshot).catch(async (error: unknown) => {
    if (trigger.base)
      await (await import('./reviewCommit')).reviewUnchecked(trigger.base, {
        inputs,
        trigger,
        warn,
        snapshot,
      });
    throw error;
  });
  const run: ActionRun = { inputs, trigger, warn, ...checked };
  reportPlan(run);
  if (trigger.base) run.review = await (await import('./reviewCommit')).reviewAgainstBase(trigger.base, run);

  const ended =
    inputs.mode === 'update'
      ? await (await import('./updateRoles')).updateRoles(run)
      : await handleDrift(run);
  await commentOnOutcome(ended);
  await reportOutcome(ended);
  // The hooks run last, so that nothing that they do can reach the fix or the report.
  if (inputs.test) await reportTests(() => playTests(run));
};

main().catch(reportError);
