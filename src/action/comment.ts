import { needsReviewer } from '../domain/Review';
import { BODY_ROOM, renderFix, renderStatus, withReview } from '../report/markdown/pages';
import { renderBroken } from '../report/markdown/sections';
import type { Ended, ReviewRun } from './ActionRun';
import type { CommentInput } from './github/keepComment';

const FIXED = '### Pushed a commit that syncs the hooks\n\n';

/** Keeps the one comment on the pull request that started the run, where the workflow asks for it. */
export const comment = async (run: ReviewRun, content: Omit<CommentInput, 'number'>): Promise<void> => {
  const { pullRequest } = run.trigger;
  // A fork's run has a token that cannot write.
  if (!run.inputs.comment || !pullRequest || pullRequest.isFork) return;
  if (!run.inputs.token) return run.warn('the input "token" is empty, so there is no comment');
  await (await import('./github/openGitHub')).commentOn(run, { ...content, number: pullRequest.number });
};

export const commentOnOutcome = ({ run, outcome }: Ended): Promise<void> => {
  const isSound = run.plan.findings.length + run.plan.broken.length === 0;
  const renderRest = (room: number, earlier = ''): string => {
    if (outcome.sha) {
      // No sync mends a broken hook, and the default token's commit starts no later run that would tell of it.
      const above = [renderBroken(run.plan, room / 5), FIXED].filter(Boolean).join('\n\n');
      return above + renderFix({ run, earlier: outcome.earlier, room: room - above.length });
    }
    // The run that follows a fix finds no drift, and the reviewer still needs to read what the fix did.
    const [, earlierFix] = earlier.split(`\n${FIXED}`);
    if (isSound && earlierFix && earlierFix.length <= room) return FIXED + earlierFix;
    return renderStatus({ run, outcome, room });
  };
  return comment(run, {
    isNews: !isSound || needsReviewer(run.review),
    render: (earlier) => withReview(run, BODY_ROOM, (room) => renderRest(room, earlier)),
  });
};
