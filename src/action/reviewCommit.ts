import { needsReviewer, type Review } from '../domain/Review';
import type { Snapshot } from '../domain/Snapshot';
import { openGitSnapshot } from '../git/openGitSnapshot';
import { type Remote, RemoteError } from '../git/publish/Remote';
import { readCheckout } from '../git/publish/readCheckout';
import { reviewHooks } from '../library/reviewHooks';
import { BODY_ROOM, renderError, SUMMARY_ROOM, withReview } from '../report/markdown/pages';
import type { ActionRun, ReviewRun } from './ActionRun';
import { chooseRoute } from './chooseRoute';
import { comment } from './comment';
import { openOrigin, withoutToken } from './openOrigin';
import { fromTop } from './placePlan';
import type { ReviewBase } from './readTrigger';
import { reportReview, writeSummary } from './reportRun';

/** A review must never change the verdict of a run, so its failure is a warning, and the review says so too. */
const orNotCompared = (review: Promise<Review>, base: string, run: ReviewRun): Promise<Review> =>
  review.catch((error: unknown) => {
    const isRefused = error instanceof RemoteError && !run.inputs.token;
    const hint = isRefused ? '; pass a `token:`, or check out with `fetch-depth: 2`' : '';
    const reason = withoutToken(error, run) + hint;
    run.warn(`the hooks were not compared with ${base}: ${reason}`);
    return { base, hooksChanged: 0, changes: [], packages: [], notCompared: [{ subject: base, reason }] };
  });

/** Finds the commit on top of which the checkout holds just the changes that are under review. */
const findBaseCommit = async (base: ReviewBase, run: ReviewRun, remote: Remote): Promise<string> => {
  const { checkout, trigger } = run;
  // A workflow may check out another commit, such as the base itself, and that would pass as no change.
  const head = trigger.pullRequest?.headSha ?? trigger.sha;
  const isOther = ![head, trigger.sha].includes(checkout.sha);
  if (head && isOther && (await remote.findMergeBase([head, checkout.sha])) !== head)
    throw new Error(
      `the checkout lacks the commit under review, ${head.slice(0, 7)}; see the \`ref:\` of actions/checkout`,
    );
  if (!trigger.pullRequest) return base.sha;
  // The event may name an older base than the one that GitHub's merge commit was made on.
  const { parents } = await remote.readCommit(checkout.sha);
  if (parents[0] && parents[1] === trigger.pullRequest.headSha) return parents[0];
  return remote.findMergeBase([base.sha, checkout.sha]);
};

/** Gives the review of the first of the heads that needs a reviewer, or else that of the last. */
const compareWithBase = async (
  base: ReviewBase,
  run: ReviewRun,
  heads: [Snapshot, ...Snapshot[]],
): Promise<Review> => {
  const remote = openOrigin(run);
  try {
    const { sha } = await remote.readCommit(await findBaseCommit(base, run, remote));
    const earlier = openGitSnapshot({ root: run.snapshot.root, source: { revision: sha, env: remote.env } });
    const compare = (head: Snapshot): Promise<Review> =>
      earlier.unlessGitFailed(
        run.snapshot.unlessGitFailed(
          reviewHooks({ base: earlier, head, baseName: base.name, isHeadSynced: head !== run.snapshot }),
        ),
      );
    let review = await compare(heads[0]);
    for (const head of heads.slice(1)) if (!needsReviewer(review)) review = await compare(head);
    return review;
  } finally {
    remote.close();
  }
};

/** Tells what a pull request or a merge queue will make everyone's agents run, once any drift is fixed. */
export const reviewAgainstBase = (base: ReviewBase, run: ActionRun): Promise<Review> => {
  // A merge that comes before the fix brings the entries as they are, so they must not pass as no change.
  const staysDrifted =
    run.plan.findings.length > 0 && (run.inputs.mode !== 'fix' || chooseRoute(run).kind === 'nowhere');
  const review = compareWithBase(base, run, staysDrifted ? [run.synced, run.snapshot] : [run.synced]);
  return orNotCompared(review, base.name, run);
};

/** A review loads no role, so a commit that could not be checked is still reviewed, as it stands. */
export const reviewUnchecked = async (
  base: ReviewBase,
  known: Omit<ReviewRun, 'checkout' | 'folder'>,
): Promise<void> => {
  const { snapshot } = known;
  const run = { ...known, checkout: await readCheckout(snapshot), folder: fromTop('.', snapshot) };
  const review = await orNotCompared(compareWithBase(base, run, [snapshot]), base.name, run);
  reportReview(review);
  await writeSummary(withReview({ ...run, review }, SUMMARY_ROOM, () => ''));
  await comment(run, {
    isNews: needsReviewer(review),
    // The error may quote a secret, which the runner masks in the log but not in a comment.
    render: () =>
      withReview({ ...run, review }, BODY_ROOM, () => renderError({ message: "the job's log says why" })),
  });
};

/** Tells the same of the Action's own pull request. */
export const reviewOwnChanges = (baseName: string, run: ActionRun): Promise<Review> =>
  orNotCompared(
    run.snapshot.unlessGitFailed(
      reviewHooks({ base: run.snapshot, head: run.synced, baseName, isHeadSynced: true }),
    ),
    baseName,
    run,
  );
