import { messageOf } from '../../domain/errors';
import { reasonOf } from '../../git/publish/Remote';
import { renderProposal } from '../../report/markdown/pages';
import { sha256 } from '../../support/sha256';
import type { EarlierVersions, Outcome } from '../ActionRun';
import type { BranchRoute } from '../chooseRoute';
import { isFromFork, type PullRequestLink } from '../readTrigger';
import { type Api, asRefusal, warnOfRefusal } from './Api';

export interface ProposeInput {
  route: BranchRoute;
  sha: string;
  /** The branch was at this commit before the run. It is undefined for a new branch. */
  was: string | undefined;
  findEarlier(): Promise<EarlierVersions>;
  /** Commits the fix on top of the current base, moves the branch there, and returns that commit. */
  rebuild(): Promise<string>;
}

export interface CloseInput {
  route: BranchRoute;
  deleteBranch(): Promise<void>;
}

interface Listed {
  link: PullRequestLink;
  isOpen: boolean;
  isMerged: boolean;
  sha: string;
  body: string;
}

/** Lists the newest first. The filters are applied again, because a server ignores one that it cannot read. */
const listPullRequests = async (
  { route, state }: { route: BranchRoute; state: 'open' | 'all' },
  { octokit, repo, run }: Api,
): Promise<Listed[]> => {
  const query = { ...repo, state, base: route.base, head: `${repo.owner}:${route.branch}`, per_page: 100 };
  return (await octokit.paginate(octokit.rest.pulls.list, query))
    .filter(
      ({ head, base }) =>
        head.ref === route.branch &&
        (base?.ref ?? route.base) === route.base &&
        !isFromFork({ head, base }, run.inputs.repository),
    )
    .map(({ number, html_url, state, merged_at, head, body }) => ({
      link: { number, url: html_url },
      isOpen: state !== 'closed',
      isMerged: Boolean(merged_at),
      sha: head.sha,
      body: body ?? '',
    }));
};

const create = async (input: { route: BranchRoute; body: string }, api: Api): Promise<PullRequestLink> => {
  const { route, body } = input;
  const { octokit, repo, run } = api;
  try {
    const fields = { base: route.base, head: route.branch, title: run.inputs.title, body };
    const { data } = await octokit.rest.pulls.create({ ...repo, ...fields });
    return { number: data.number, url: data.html_url };
  } catch (error) {
    // A call that was retried may have worked the first time.
    const [made] = /pull request already exists/.test(messageOf(error))
      ? await listPullRequests({ route, state: 'open' }, api)
      : [];
    if (made) return made.link;
    const range = [route.base, route.branch].map((name) => encodeURIComponent(name).replaceAll('%2F', '/'));
    const compare = `${run.trigger.serverUrl}/${run.inputs.repository}/compare/${range.join('...')}`;
    throw asRefusal(
      { error, aim: `open a pull request for the fix, which is pushed and waits at ${compare} ` },
      api,
    );
  }
};

const addLabels = async ({ number }: PullRequestLink, api: Api): Promise<void> => {
  const { labels } = api.run.inputs;
  if (labels.length === 0) return;
  await api.octokit.rest.issues
    .addLabels({ ...api.repo, issue_number: number, labels })
    .catch((error: unknown) => warnOfRefusal({ error, aim: 'add the labels' }, api));
};

/** The marker names this very fix, so that a body which already describes it is never rewritten. */
const stampOf = ({ run }: Api): string =>
  `<!-- rhachet-hooks ${sha256(renderProposal({ run }) + JSON.stringify(run.files))} -->`;

const openOrUpdate = async (input: ProposeInput, api: Api): Promise<Outcome> => {
  const { route, sha, was, findEarlier } = input;
  const { octokit, repo, run } = api;
  const isPushed = sha !== was;
  // GitHub closes a pull request whose branch is deleted, so a new branch has none.
  const listed = was ? await listPullRequests({ route, state: isPushed ? 'open' : 'all' }, api) : [];
  const open = listed.find(({ isOpen }) => isOpen);
  const ended = open ? undefined : listed.find((each) => each.sha === sha);
  const stamp = stampOf(api);
  if (open?.body.includes(stamp) && !isPushed)
    return {
      operation: 'none',
      note: 'The open pull request holds this fix already.',
      pullRequest: open.link,
      sha,
    };
  if (ended && !ended.isMerged) {
    const note = `A pull request with this very fix was closed unmerged. Reopen it, or delete ${route.branch} to get a new one.`;
    return { operation: 'none', note, pullRequest: ended.link, sha };
  }
  // The base merged this commit and then drifted back, so a pull request for it would be empty.
  if (ended) return openOrUpdate({ ...input, sha: await input.rebuild(), was: undefined }, api);

  const body = `${renderProposal({ run, earlier: await findEarlier() })}\n${stamp}\n`;
  if (open)
    await octokit.rest.pulls.update({
      ...repo,
      pull_number: open.link.number,
      title: run.inputs.title,
      body,
    });
  const pullRequest = open?.link ?? (await create({ route, body }, api));
  await addLabels(pullRequest, api);
  return open
    ? { operation: 'updated', note: 'Updated the pull request with the fix.', pullRequest, sha }
    : { operation: 'created', note: 'Opened a pull request with the fix.', pullRequest, sha };
};

export const proposeFix = (input: ProposeInput, api: Api): Promise<Outcome> =>
  openOrUpdate(input, api).catch((error: unknown) => {
    // The caller explains git's refusals, and tries again after a lost lease.
    if (reasonOf(error)) throw error;
    throw asRefusal({ error, aim: 'open or update the pull request' }, api);
  });

/** Finds the pull request before its branch is deleted, because GitHub may then close it by itself. */
export const closePullRequest = async (
  { route, deleteBranch }: CloseInput,
  api: Api,
): Promise<PullRequestLink | undefined> => {
  const refuse = (error: unknown): never => {
    throw asRefusal({ error, aim: 'close the pull request' }, api);
  };
  const [open] = await listPullRequests({ route, state: 'open' }, api).catch(refuse);
  await deleteBranch();
  if (open)
    await api.octokit.rest.pulls
      .update({ ...api.repo, pull_number: open.link.number, state: 'closed' })
      .catch(refuse);
  return open?.link;
};
