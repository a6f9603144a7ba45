import { readFileSync } from 'node:fs';
import { InputError } from '../domain/errors';

interface Side {
  /** It is null for a fork that was deleted. */
  repo?: { id?: number; full_name?: string } | null;
}

/** Compares the repositories by id where the server gives both ids, and otherwise by name. */
export const isFromFork = ({ head, base }: { head: Side; base?: Side }, repository: string): boolean => {
  if (head.repo === null) return true;
  const [from, to] = [head.repo, base?.repo];
  if (from?.id && to?.id) return from.id !== to.id;
  return (from?.full_name ?? repository).toLowerCase() !== (to?.full_name ?? repository).toLowerCase();
};

export interface PullRequestLink {
  number: number;
  url: string;
}

export interface TriggeringPullRequest extends PullRequestLink {
  branch: string;
  headSha: string;
  base: string;
  baseSha: string | null;
  author: string;
  isFork: boolean;
  isOpen: boolean;
}

/** The branch that the checkout is meant to be merged into. */
export interface ReviewBase {
  name: string;
  sha: string;
}

/** Describes what started the run. */
export interface Trigger {
  event: string;
  serverUrl: string;
  /** The Action checks another repository than the workflow's, so the other fields say nothing about it. */
  isElsewhere: boolean;
  ref: string;
  sha: string;
  /** The branch was at this commit before this push, or this update of the pull request. */
  before: string | null;
  isForced: boolean;
  /** A person has run the job again, or ticked Renovate's rebase box. */
  isRetry: boolean;
  defaultBranch: string | undefined;
  pullRequest: TriggeringPullRequest | null;
  base: ReviewBase | null;
}

interface Payload {
  before?: string;
  forced?: boolean;
  repository?: { default_branch?: string };
  merge_group?: { base_ref?: string; base_sha?: string };
  pull_request?: {
    number: number;
    html_url?: string;
    state?: string;
    body?: string | null;
    user?: { login: string } | null;
    head?: Side & { ref: string; sha: string };
    base?: Side & { ref?: string; sha: string };
  };
}

const PRIVILEGED_EVENTS = ['pull_request_target', 'workflow_run'];
const TICKED_REBASE_BOX = /- \[x\] <!-- rebase-check -->/i;

const readPullRequest = (
  { pull_request: pull }: Payload,
  { serverUrl, repository }: { serverUrl: string; repository: string },
): TriggeringPullRequest | null =>
  pull?.head
    ? {
        number: pull.number,
        url: pull.html_url ?? `${serverUrl}/${repository}/pull/${pull.number}`,
        branch: pull.head.ref,
        headSha: pull.head.sha,
        base: pull.base?.ref ?? pull.head.ref,
        baseSha: pull.base?.sha ?? null,
        author: pull.user?.login ?? '',
        isFork: isFromFork({ head: pull.head, base: pull.base }, repository),
        isOpen: pull.state !== 'closed',
      }
    : null;

const readBase = ({ pull_request: pull, merge_group: group }: Payload): ReviewBase | null => {
  const [ref, sha] = group ? [group.base_ref, group.base_sha] : [pull?.base?.ref, pull?.base?.sha];
  return sha ? { name: ref?.replace(/^refs\/heads\//, '') ?? sha, sha } : null;
};

/** Refuses the events under which a stranger's code would run beside the repository's secrets. */
export const readTrigger = ({ repository }: { repository: string }): Trigger => {
  const { env } = process;
  const event = env.GITHUB_EVENT_NAME ?? '';
  if (PRIVILEGED_EVENTS.includes(event))
    throw new InputError(
      `this Action does not run on ${event}: it loads the code of role packages, which a fork can choose, and that event has a write token and secrets`,
      { fix: 'start the workflow with `on: pull_request`' },
    );

  const isElsewhere = repository.toLowerCase() !== (env.GITHUB_REPOSITORY ?? '').toLowerCase();
  const payload: Payload =
    env.GITHUB_EVENT_PATH && !isElsewhere ? JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, 'utf8')) : {};
  const serverUrl = env.GITHUB_SERVER_URL ?? 'https://github.com';
  return {
    event,
    serverUrl,
    isElsewhere,
    ref: isElsewhere ? '' : (env.GITHUB_REF ?? ''),
    sha: env.GITHUB_SHA ?? '',
    // GitHub sends all zeros for a new branch.
    before: payload.before && /[^0]/.test(payload.before) ? payload.before : null,
    isForced: payload.forced === true,
    isRetry: Number(env.GITHUB_RUN_ATTEMPT) > 1 || TICKED_REBASE_BOX.test(payload.pull_request?.body ?? ''),
    defaultBranch: payload.repository?.default_branch,
    pullRequest: event === 'pull_request' ? readPullRequest(payload, { serverUrl, repository }) : null,
    base: event === 'pull_request' || event === 'merge_group' ? readBase(payload) : null,
  };
};
