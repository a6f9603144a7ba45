import { setTimeout as sleep } from 'node:timers/promises';
import type { ReviewRun } from '../ActionRun';
import { type Api, statusOf, warnOfRefusal } from './Api';

export interface CommentInput {
  number: number;
  /** Without news, a comment that exists is brought up to date, but none is made. */
  isNews: boolean;
  /** It is given the comment's earlier text. */
  render(earlier: string | undefined): string;
}

const MOST_ATTEMPTS = 3;

/** Each project of a monorepo keeps a comment of its own. */
const markerOf = ({ run }: Api<ReviewRun>): string =>
  `<!-- rhachet-hooks ${encodeURIComponent(run.folder)} -->\n`;

/** The author is checked, because anyone could paste the marker and then edit what reads as our report. */
const findOwn = async (
  number: number,
  api: Api<ReviewRun>,
): Promise<{ id: number; body?: string } | undefined> => {
  const { octokit, repo } = api;
  const all = await octokit.paginate(octokit.rest.issues.listComments, {
    ...repo,
    issue_number: number,
    per_page: 100,
  });
  const marked = all.filter(({ body }) => body?.startsWith(markerOf(api)));
  if (marked.every(({ user }) => user?.type !== 'User')) return marked[0];
  // Only a person's token has a user.
  const self = await octokit.rest.users.getAuthenticated().catch(() => null);
  return marked.find(({ user }) => (self ? user?.login === self.data.login : user?.type === 'Bot'));
};

const upsert = async ({ number, isNews, render }: CommentInput, api: Api<ReviewRun>): Promise<void> => {
  const { octokit, repo } = api;
  const own = await findOwn(number, api);
  if (!own && !isNews) return;
  const body = markerOf(api) + render(own?.body);
  // A call that failed may still have made the comment, so it is repeated only after another look.
  if (!own)
    await octokit.rest.issues.createComment({ ...repo, issue_number: number, body, request: { retries: 0 } });
  else if (own.body?.trim() !== body.trim())
    await octokit.rest.issues.updateComment({ ...repo, comment_id: own.id, body });
};

/** Keeps one comment on the pull request up to date. The verdict of the step does not depend on it. */
export const keepComment = async (input: CommentInput, api: Api<ReviewRun>, attempts = 1): Promise<void> => {
  try {
    await upsert(input, api);
  } catch (error) {
    const wasCreate = (error as { request?: { method: string } }).request?.method === 'POST';
    if (wasCreate && statusOf(error) >= 500 && attempts < MOST_ATTEMPTS)
      return sleep(attempts * 1000).then(() => keepComment(input, api, attempts + 1));
    warnOfRefusal({ error, aim: 'comment on the pull request' }, api);
  }
};
