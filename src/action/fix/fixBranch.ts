import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../domain/errors';
import type { RemoteCommit } from '../../git/publish/Remote';
import type { Outcome } from '../ActionRun';
import type { BranchRoute } from '../chooseRoute';
import { type Context, commitFix, type Fix, findDecidingChange, isWholeAutofix } from './commits';
import { findEarlierVersions } from './findEarlierVersions';
import { publishFix } from './publishFix';

const HOLDS_OTHER_WORK = 'holds a commit that this Action did not make for this base and folder';

/** The base may have moved on. While the same files change in the same way, the old commit still serves. */
const isSameFix = async (
  { old, fix: { sha, parent } }: { old: RemoteCommit; fix: Fix },
  context: Context,
): Promise<boolean> => {
  const { remote, run } = context;
  // A forced push may have taken the old parent out of the base, and a merge would bring it back.
  if (!old.parent || (run.trigger.isForced && old.parent !== parent)) return false;
  await remote.readCommit(old.parent);
  const [before, now] = await Promise.all([
    remote.compare({ from: old.parent, to: old.sha }),
    remote.compare({ from: parent, to: sha }),
  ]);
  return isDeepStrictEqual(before, now);
};

const refuseOtherWork = ({ branch }: BranchRoute): never => {
  throw new InputError(`the branch ${branch} ${HOLDS_OTHER_WORK}, so it is left as it is`, {
    fix: 'merge or close its pull request and delete the branch, or name another with `branch:`',
  });
};

/** Brings the fix onto the autofix branch, unless it is there already, and gives the branch's commit. */
const updateBranch = async (
  { route, fix, old }: { route: BranchRoute; fix: Fix; old: RemoteCommit | null },
  context: Context,
): Promise<string> => {
  const { remote, run } = context;
  if (old && !isWholeAutofix({ commit: old, base: route.base }, run)) {
    const differences = await remote.compare({ from: fix.sha, to: old.sha });
    const lacksFix = differences.some(({ path }) => run.files.some((file) => file.path === path));
    return lacksFix ? refuseOtherWork(route) : old.sha;
  }
  const isThere = old !== null && (await isSameFix({ old, fix }, context));
  if (isThere && old.isSigned) return old.sha;
  const from = old?.sha ?? null;
  return (await publishFix({ fix, branch: route.branch, from, isThereUnsigned: isThere }, context)).sha;
};

const withdraw = async (
  input: { route: BranchRoute; old: RemoteCommit },
  context: Context,
): Promise<Outcome> => {
  const { route, old } = input;
  const { remote, run } = context;
  if (!isWholeAutofix({ commit: old, base: route.base }, run))
    return {
      operation: 'none',
      note: `${route.branch} is left, as it ${HOLDS_OTHER_WORK}.`,
    };
  const { closePullRequest } = (await import('../github/openGitHub')).openGitHub(run);
  // The lease on the deletion also keeps the pull request open if a commit came meanwhile.
  const pullRequest = await closePullRequest({
    route,
    deleteBranch: () => remote.moveBranch({ branch: route.branch, from: old.sha, to: null }),
  });
  return pullRequest
    ? { operation: 'closed', note: 'Closed the autofix pull request, and deleted its branch.', pullRequest }
    : { operation: 'none', note: `Deleted ${route.branch}, which is no longer needed.` };
};

/** The plan was made from other files than the base now has. */
const deferToNewerRun = (input: { base: string; differing: string }, { run }: Context): Outcome => {
  const { base, differing } = input;
  const { trigger, checkout } = run;
  if (trigger.ref === `refs/heads/${base}` && trigger.sha === checkout.sha)
    return {
      operation: 'none',
      note: `${differing} has changed on ${base} since this run began, so a newer run decides.`,
    };
  throw new InputError(
    `the checkout is not the tip of ${base} in ${run.inputs.repository}, where ${differing} is different`,
    {
      fix: `add \`ref: ${base}\` under \`with:\` of actions/checkout, and give it the same \`repository:\` as this step`,
    },
  );
};

/** Keeps one pull request open for as long as the base has drifted or needs a repair. */
export const fixBranch = async (route: BranchRoute, context: Context): Promise<Outcome> => {
  const { base, branch } = route;
  const { remote, run } = context;
  const hasFix = run.files.length > 0;
  const above = [...branch.matchAll(/\//g)].map(({ index }) => branch.slice(0, index));
  const tips = await remote.listTips([base, branch, ...above, `${branch}/*`]);
  const [parent, tip] = [tips.get(base), tips.get(branch)];
  if (!hasFix && !tip) return { operation: 'none' };
  if (!parent)
    throw new InputError(`${run.inputs.repository} has no branch ${base}`, {
      fix: 'name the base with `base:`',
    });

  // The fix is built on the server's commit, so nothing that an earlier step committed goes along.
  const differing = await findDecidingChange(parent, context);
  if (differing) return deferToNewerRun({ base, differing }, context);

  const obstacle = [...tips.keys()].find((name) => above.includes(name) || name.startsWith(`${branch}/`));
  if (obstacle)
    throw new InputError(
      `the autofix branch ${branch} cannot be made, because git allows no such name beside the branch ${obstacle}`,
      {
        fix: `delete or rename ${obstacle}, or name another autofix branch with \`branch:\``,
      },
    );

  const old = tip ? await remote.readCommit(tip) : null;
  if (old && !hasFix) return withdraw({ route, old }, context);

  const fix = await commitFix({ parent, base }, context);
  const sha = await updateBranch({ route, fix, old }, context);
  return (await import('../github/openGitHub')).openGitHub(run).proposeFix({
    route,
    sha,
    was: tip,
    findEarlier: () => findEarlierVersions(context),
    rebuild: async () => {
      if (old && !isWholeAutofix({ commit: old, base }, run)) refuseOtherWork(route);
      return (await publishFix({ fix, branch, from: sha }, context)).sha;
    },
  });
};
