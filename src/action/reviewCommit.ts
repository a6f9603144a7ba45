import type { Review } from '../domain/Review';
import { openGitSnapshot } from '../git/openGitSnapshot';
import type { Remote } from '../git/publish/Remote';
import { reviewHooks } from '../library/reviewHooks';
import type { ActionRun } from './ActionRun';
import { openOrigin, withoutToken } from './openOrigin';
import type { ReviewBase } from './readTrigger';

/** A review must never change the verdict of a run, so its failure is a warning, and the review says so too. */
const orNotCompared = (review: Promise<Review>, base: string, run: ActionRun): Promise<Review> =>
  review.catch((error: unknown) => {
    const reason = withoutToken(error, run);
    run.warn(`the hooks were not compared with ${base}: ${reason}`);
    return { base, hooksChanged: 0, changes: [], packages: [], notCompared: [{ subject: base, reason }] };
  });

/** Finds the commit on top of which the checkout holds just the changes that are under review. */
const findBaseCommit = async (base: ReviewBase, run: ActionRun, remote: Remote): Promise<string> => {
  const { checkout, trigger } = run;
  if (!trigger.pullRequest) return base.sha;
  // The event may name an older base than the one that GitHub's merge commit was made on.
  const { parents } = await remote.readCommit(checkout.sha);
  if (parents[0] && parents[1] === trigger.pullRequest.headSha) return parents[0];
  return remote.findMergeBase([base.sha, checkout.sha]);
};

const compareWithBase = async (base: ReviewBase, run: ActionRun): Promise<Review> => {
  const remote = openOrigin(run);
  try {
    const { sha } = await remote.readCommit(await findBaseCommit(base, run, remote));
    const earlier = openGitSnapshot({ root: run.snapshot.root, source: { revision: sha, env: remote.env } });
    const review = reviewHooks({ base: earlier, head: run.synced, baseName: base.name });
    return await earlier.unlessGitFailed(run.snapshot.unlessGitFailed(review));
  } finally {
    remote.close();
  }
};

/** Tells what a pull request or a merge queue will make everyone's agents run, once any drift is fixed. */
export const reviewAgainstBase = (base: ReviewBase, run: ActionRun): Promise<Review> =>
  orNotCompared(compareWithBase(base, run), base.name, run);

/** Tells the same of the Action's own pull request. */
export const reviewOwnChanges = (baseName: string, run: ActionRun): Promise<Review> =>
  orNotCompared(
    run.snapshot.unlessGitFailed(reviewHooks({ base: run.snapshot, head: run.synced, baseName })),
    baseName,
    run,
  );
