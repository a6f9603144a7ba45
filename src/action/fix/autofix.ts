import { setImmediate as nextTurn } from 'node:timers/promises';
import { isInputError } from '../../domain/errors';
import { once } from '../../domain/values';
import { type RefusalReason, reasonOf } from '../../git/publish/Remote';
import type { ActionRun, Outcome } from '../ActionRun';
import type { Route } from '../chooseRoute';
import { openOrigin, withoutToken } from '../openOrigin';
import type { Context } from './commits';
import { fixBranch } from './fixBranch';
import { fixPullRequest } from './fixPullRequest';
import { CANNOT_SIGN } from './publishFix';

type OpenRoute = Exclude<Route, { kind: 'nowhere' }>;

const MOST_ATTEMPTS = 4;

const FIX_OF_REASON: Record<RefusalReason, string> = {
  denied:
    'give the job `permissions: contents: write`, or pass a `token:` with write access to the contents of this repository',
  unsigned: CANNOT_SIGN,
  protected:
    'exempt the branch from its branch protection rule or ruleset, or pass the `token:` of an app that may bypass it',
  workflows: 'delete the branch and run the job again, or pass a `token:` with the `workflows` permission',
  moved: 'run the job again, once the branch is at rest',
  gone: 'see the run for the newest commit of the branch',
  unavailable: 'run the job again, once the server is back',
};

const EMPTY_TOKEN = {
  message: 'the input "token" is empty, so the fix cannot be pushed',
  fix: "remove `token:` and give the job `permissions: contents: write`, or set the secret; Dependabot's runs see only Dependabot secrets",
};

const CHECKS_WAIT =
  'If the token is the default GITHUB_TOKEN, workflows do not start on this commit by themselves; they do with the `token:` of an app.';

/** A lost lease means that someone pushed meanwhile, so the attempt starts again. */
const attempt = async (route: OpenRoute, context: Context, attempts = 1): Promise<Outcome> => {
  try {
    return await (route.kind === 'branch'
      ? fixBranch(route, context)
      : fixPullRequest(route.pullRequest, context));
  } catch (error) {
    if (reasonOf(error) !== 'moved' || attempts === MOST_ATTEMPTS) throw error;
    return attempt(route, context, attempts + 1);
  }
};

const explain = (error: unknown, run: ActionRun): NonNullable<Outcome['failure']> => {
  if (isInputError(error)) return { message: withoutToken(error, run), fix: error.mend };
  const reason = reasonOf(error);
  return {
    message: `git failed: ${withoutToken(error, run)}`,
    fix: reason && FIX_OF_REASON[reason],
  };
};

/** Pushes the fix, or withdraws one that is no longer needed. Only drift that stays fails the step. */
export const autofix = async ({ run, route }: { run: ActionRun; route: OpenRoute }): Promise<Outcome> => {
  if (!run.inputs.token) return { operation: 'none', failure: EMPTY_TOKEN };
  const remote = openOrigin(run);
  const base = route.kind === 'branch' ? route.base : route.pullRequest.base;
  const requiresSignatures = once(async () => {
    // Git starts first, so that Octokit loads while git waits for the server.
    await nextTurn();
    return (await import('../github/openGitHub')).openGitHub(run).requiresSignatures(base);
  });
  try {
    if (run.files.length > 0) void requiresSignatures();
    const outcome = await attempt(route, { run, remote, requiresSignatures });
    const isNew = outcome.sha && outcome.operation !== 'none';
    return isNew ? { ...outcome, note: `${outcome.note} ${CHECKS_WAIT}` } : outcome;
  } catch (error) {
    const { message, fix } = explain(error, run);
    if (run.update || run.plan.findings.length > 0) return { operation: 'none', failure: { message, fix } };
    run.warn(
      `${run.files.length > 0 ? 'the repairs were not proposed' : 'an autofix pull request may be left open'}: ${message}${fix ? `; to fix it: ${fix}` : ''}`,
    );
    return { operation: 'none' };
  } finally {
    remote.close();
  }
};
