import { InputError } from '../domain/errors';
import { withChanges } from '../domain/Snapshot';
import { planUpdate } from '../setup/copies/planUpdate';
import type { ActionRun, Ended } from './ActionRun';
import { chooseRoute } from './chooseRoute';
import { autofix } from './fix/autofix';
import { placeChanges } from './placePlan';
import { reviewOwnChanges } from './reviewCommit';

/** Keeps one pull request open for as long as a copied role or the committed runtime has a newer version. */
export const updateRoles = async (checked: ActionRun): Promise<Ended> => {
  const { snapshot, inputs, plan } = checked;
  const route = chooseRoute(checked);
  if (route.kind !== 'branch')
    throw new InputError(
      `\`mode: update\` has no branch to update: ${route.kind === 'nowhere' ? route.why : 'a pull request started this run'}`,
      { fix: 'start the workflow with `on: schedule` or `on: workflow_dispatch`' },
    );
  const { changes, updates, runtime, held, notices } = await snapshot.unlessGitFailed(
    planUpdate({ snapshot, options: inputs.options }),
  );
  const ignored = plan.notices.flatMap(({ code, file }) => (code === 'config-ignored' ? file : []));
  const files = (await placeChanges(changes, snapshot)).filter(({ path }) => !ignored.includes(path));
  const update = { updates, runtime, notices: [...held, ...notices] };
  const run = { ...checked, files, update, synced: withChanges(snapshot, changes) };
  if (files.length > 0) run.review = await reviewOwnChanges(route.base, run);

  const outcome = await autofix({ run, route });
  // Nobody reads the log of a scheduled run that passes.
  const failure = outcome.failure ?? (held[0] && { message: held.map(({ message }) => message).join('; ') });
  return { run, outcome: { ...outcome, failure } };
};
