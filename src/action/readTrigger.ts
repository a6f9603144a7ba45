import { readFileSync } from 'node:fs';
import { DoubtError } from '../domain/errors';

export interface PullRequestLink {
  number: number;
  url: string;
}

export interface TriggeringPullRequest extends PullRequestLink {
  branch: string;
  headSha: string;
  baseSha: string;
  author: string;
  isFork: boolean;
  isOpen: boolean;
}

/** what started the run */
export interface Trigger {
  event: string;
  serverUrl: string;
  /** the Action looks at another repository than the workflow's, of which the rest tells nothing */
  isElsewhere: boolean;
  ref: string;
  sha: string;
  /** where the branch was before this push, or this update of the pull request */
  before: string | null;
  isForced: boolean;
  defaultBranch: string | undefined;
  pullRequest: TriggeringPullRequest | null;
}

interface Payload {
  before?: string;
  forced?: boolean;
  repository?: { default_branch?: string };
  pull_request?: {
    number: number;
    html_url: string;
    state: string;
    user?: { login: string } | null;
    // a deleted fork has no repository
    head: { ref: string; sha: string; repo: { id: number } | null };
    base: { sha: string; repo: { id: number } };
  };
}

const PRIVILEGED_EVENTS = ['pull_request_target', 'workflow_run'];

const asPullRequest = (pull: NonNullable<Payload['pull_request']>): TriggeringPullRequest => ({
  number: pull.number,
  url: pull.html_url,
  branch: pull.head.ref,
  headSha: pull.head.sha,
  baseSha: pull.base.sha,
  author: pull.user?.login ?? '',
  isFork: pull.head.repo?.id !== pull.base.repo.id,
  isOpen: pull.state !== 'closed',
});

/** refuses the events under which a stranger's code would run beside the repository's secrets */
export const readTrigger = ({ repository }: { repository: string }): Trigger => {
  const { env } = process;
  const event = env.GITHUB_EVENT_NAME ?? '';
  if (PRIVILEGED_EVENTS.includes(event))
    throw new DoubtError(
      `this Action does not run on ${event}: it loads the code of role packages, which a fork can choose, and that event has a write token and secrets`,
      { mend: 'start the workflow with `on: pull_request`' },
    );

  const isElsewhere = repository.toLowerCase() !== (env.GITHUB_REPOSITORY ?? '').toLowerCase();
  const payload: Payload =
    env.GITHUB_EVENT_PATH && !isElsewhere ? JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, 'utf8')) : {};
  return {
    event,
    serverUrl: env.GITHUB_SERVER_URL ?? 'https://github.com',
    isElsewhere,
    ref: isElsewhere ? '' : (env.GITHUB_REF ?? ''),
    sha: env.GITHUB_SHA ?? '',
    // all zeros for a new branch
    before: payload.before && /[^0]/.test(payload.before) ? payload.before : null,
    isForced: payload.forced === true,
    defaultBranch: payload.repository?.default_branch,
    pullRequest:
      event === 'pull_request' && payload.pull_request ? asPullRequest(payload.pull_request) : null,
  };
};
