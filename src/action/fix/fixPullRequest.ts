import { InputError } from '../../domain/errors';
import type { Commit } from '../../git/publish/Remote';
import type { Outcome } from '../ActionRun';
import type { TriggeringPullRequest } from '../readTrigger';
import {
  type Context,
  commitFix,
  findDecidingChange,
  findEarlierVersions,
  isFixOf,
  peelOwnCommits,
} from './history';

// biome-ignore lint/suspicious/noTemplateCurlyInString: it is an expression for the user's workflow
const REF_LINE = 'ref: ${{ github.event.pull_request.head.sha }}';

/** a rebase changes the files, and earns a new fix; a push that only drops the fix would answer ours for ever */
const wasFixDropped = async (head: Commit, { run, remote }: Context): Promise<boolean> => {
  const { before } = run.trigger;
  if (!before || before === head.sha) return false;
  // the server may no longer have a commit that was pushed over
  const earlier = await peelOwnCommits(before, remote).catch(() => null);
  if (!earlier?.own.some((commit) => isFixOf(commit, run))) return false;
  return earlier.below.tree === head.tree;
};

/** one commit onto the pull request's own branch, and never GitHub's merge commit */
export const fixPullRequest = async (
  pullRequest: TriggeringPullRequest,
  context: Context,
): Promise<Outcome> => {
  const { run, remote } = context;
  const { branch, headSha } = pullRequest;
  const tip = (await remote.listTips([branch])).get(branch);
  if (!tip) throw new InputError(`the branch ${branch} was deleted meanwhile`);

  const { own, below } = await peelOwnCommits(tip, remote);
  const isKnown = (sha: string): boolean => sha === headSha || sha === run.checkout.sha;
  const known = [...own, below].findIndex(({ sha }) => isKnown(sha));
  if (known < 0)
    throw new InputError(`the branch ${branch} has moved since this run began, so nothing was pushed`, {
      fix: 'see the run for its newest commit',
    });

  const earlier = run.inputs.comment ? await findEarlierVersions(context) : undefined;
  const fix = own.find((commit) => isFixOf(commit, run));
  if (fix && own.indexOf(fix) < known)
    return {
      operation: 'none',
      note: 'The fix is on the branch already.',
      pullRequest,
      sha: fix.sha,
      earlier,
    };
  if (fix)
    throw new InputError(
      'the hooks have drifted right after an autofix, and a fix of a fix could go on for ever',
      {
        fix: `bring the branch up to date with its base; if the drift stays, see that the roles declare the same on every load`,
      },
    );
  if (await wasFixDropped(below, context))
    throw new InputError(
      'the last push dropped the autofix and changed nothing else, so another would start a loop',
      {
        fix: 'commit the fix yourself, or merge, and let the run on the base open its pull request',
      },
    );

  const differing = await findDecidingChange(tip, context);
  if (differing)
    throw new InputError(
      `the checkout is not the head of the pull request, where ${differing} is different`,
      {
        fix: `add \`${REF_LINE}\` under \`with:\` of actions/checkout`,
      },
    );

  // without it, Dependabot stops rebasing
  const marker = pullRequest.author === 'dependabot[bot]' ? '[dependabot skip]' : undefined;
  const sha = await commitFix({ parent: tip, marker }, context);
  await remote.moveBranch({ branch, from: tip, to: sha });
  return { operation: 'pushed', note: `Pushed the fix onto ${branch}.`, pullRequest, sha, earlier };
};
