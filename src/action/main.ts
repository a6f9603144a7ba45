import { setSecret } from '@actions/core';
import type { ActionRun, Outcome } from './ActionRun';
import { checkCommit } from './checkCommit';
import { chooseRoute } from './chooseRoute';
import { readInputs } from './readInputs';
import { readTrigger } from './readTrigger';

import { reportError, reportOutcome, reportPlan, warn } from './reportRun';

const DRIFTED = 'the hooks have drifted from what their roles declare';

const handleDrift = async (run: ActionRun): Promise<Outcome> => {
  const hasDrift = run.plan.findings.length > 0;
  const leave = (message: string): Outcome => ({
    operation: 'none',
    ...(hasDrift && { failure: { message } }),
  });
  if (run.inputs.mode === 'check') return leave(DRIFTED);

  const route = chooseRoute(run);
  if (route.kind === 'nowhere') return leave(`${DRIFTED}, and ${route.why}`);
  // With no drift, the only work is to propose repairs, or to withdraw an autofix pull request.
  if (!hasDrift && (route.kind === 'pullRequest' || !run.inputs.token)) return { operation: 'none' };
  // A repair starts code that lay dead, so it needs a review of its own, and is never pushed to someone's branch.
  const fixing = route.kind === 'branch' ? { ...run, ...run.repaired } : run;
  return (await import('./fix/autofix')).autofix({ run: fixing, route }, { mask: setSecret });
};

const comment = async ({ run, outcome }: { run: ActionRun; outcome: Outcome }): Promise<void> => {
  const { pullRequest } = run.trigger;
  // A fork's run has a token that cannot write.
  if (!pullRequest || pullRequest.isFork) return;
  if (!run.inputs.token) return warn('the input "token" is empty, so there is no comment');
  await (await import('./github/openGitHub'))
    .openGitHub(run)
    .keepComment({ outcome, number: pullRequest.number });
};

const main = async (): Promise<void> => {
  const inputs = readInputs();
  const trigger = readTrigger(inputs);
  const run: ActionRun = { inputs, trigger, warn, ...(await checkCommit(inputs)) };
  reportPlan(run);

  const outcome = await handleDrift(run);
  if (inputs.comment) await comment({ run, outcome });
  await reportOutcome({ run, outcome });
};

main().catch(reportError);
