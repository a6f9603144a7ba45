import { InputError } from '../../domain/errors';
import { type RemoteCommit, reasonOf } from '../../git/publish/Remote';
import type { Outcome } from '../ActionRun';
import type { TriggeringPullRequest } from '../readTrigger';
import { type Context, commitFix, dropsOf, findDecidingChange, isFixOf, splitOwnCommits } from './commits';
import { findEarlierVersions } from './findEarlierVersions';
import { publishFix } from './publishFix';

// biome-ignore lint/suspicious/noTemplateCurlyInString: it is an expression for the user's workflow
const REF_LINE = 'ref: ${{ github.event.pull_request.head.sha }}';

// A bot pushes alike whether a person asked it to or it objects to our commit, but only a loop keeps coming back.
const MOST_DROPS = 2;

/** Counts the forced pushes in a row that have dropped the fix and changed nothing else. A rebase changes the files. */
const countDrops = async (head: RemoteCommit, { run, remote }: Context): Promise<number> => {
  const { before, isRetry } = run.trigger;
  if (!before || before === head.sha || isRetry) return 0;
  const earlier = await splitOwnCommits(before, remote).catch((error: unknown) => {
    // The server may no longer have a commit that was pushed over. Any other failure could hide a loop.
    if (reasonOf(error) !== 'gone') throw error;
    return null;
  });
  const dropped = earlier?.own.find((commit) => isFixOf(commit, run));
  return dropped && earlier?.below.tree === head.tree ? dropsOf(dropped) + 1 : 0;
};

/** Pushes one commit onto the pull request's own branch, and never onto GitHub's merge commit. */
export const fixPullRequest = async (
  pullRequest: TriggeringPullRequest,
  context: Context,
): Promise<Outcome> => {
  const { run, remote } = context;
  const { branch, headSha } = pullRequest;
  const tip = (await remote.listTips([branch])).get(branch);
  if (!tip) throw new InputError(`the branch ${branch} was deleted meanwhile`);

  const { own, below } = await splitOwnCommits(tip, remote);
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
  const drops = await countDrops(below, context);
  if (drops > MOST_DROPS)
    throw new InputError(
      `${drops} forced pushes in a row dropped the autofix and changed nothing else, which looks like a loop`,
      {
        fix: 'if a person asked for them, run this job again; else merge, and let the run on the base open its pull request',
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

  // Without this marker, Dependabot stops rebasing.
  const marker = pullRequest.author === 'dependabot[bot]' ? '[dependabot skip]' : undefined;
  const { sha, signedFor } = await publishFix(
    { fix: await commitFix({ parent: tip, marker, drops }, context), branch, from: tip },
    context,
  );
  const signed = signedFor
    ? ` GitHub signed it, so its author, for Renovate's gitIgnoredAuthors, is ${signedFor}.`
    : '';
  return { operation: 'pushed', note: `Pushed the fix onto ${branch}.${signed}`, pullRequest, sha, earlier };
};
