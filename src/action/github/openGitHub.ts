import './skipWasmOptimiser';
import { getOctokit } from '@actions/github';
import { retry } from '@octokit/plugin-retry';
import { type ThrottlingOptions, throttling } from '@octokit/plugin-throttling';
import type { ActionRun, Outcome } from '../ActionRun';
import type { PullRequestLink } from '../readTrigger';
import type { Api } from './Api';
import { type CommentInput, keepComment } from './keepComment';
import { type CloseInput, closePullRequest, type ProposeInput, proposeFix } from './pullRequests';

const MOST_RETRIES = 3;
// a spent hourly limit is better reported than waited for on a paid runner
const MOST_WAIT_SECONDS = 180;

// the plugin's queues space out a long series of calls by seconds; a run makes a few, one after another
const NO_QUEUE = {
  key: () => ({
    schedule: (_options: unknown, call: (request: unknown) => unknown, request: unknown) => call(request),
  }),
} as unknown as ThrottlingOptions['write'];

const isWorthWaiting = (seconds: number, _request: unknown, _octokit: unknown, retries: number): boolean =>
  seconds <= MOST_WAIT_SECONDS && retries < MOST_RETRIES;

const connect = (run: ActionRun): Api => {
  const [owner = '', repo = ''] = run.inputs.repository.split('/');
  const options = {
    retry: { retries: MOST_RETRIES },
    throttle: {
      onRateLimit: isWorthWaiting,
      onSecondaryRateLimit: isWorthWaiting,
      global: NO_QUEUE,
      write: NO_QUEUE,
      notifications: NO_QUEUE,
    },
  };
  return { octokit: getOctokit(run.inputs.token, options, retry, throttling), repo: { owner, repo }, run };
};

interface GitHub {
  proposeFix(input: ProposeInput): Promise<Outcome>;
  closePullRequest(input: CloseInput): Promise<PullRequestLink | undefined>;
  keepComment(input: CommentInput): Promise<void>;
}

/** the one door to the REST API, so that Octokit is bundled once and loaded only by a run that calls it */
export const openGitHub = (run: ActionRun): GitHub => {
  const api = connect(run);
  return {
    proposeFix: (input) => proposeFix(input, api),
    closePullRequest: (input) => closePullRequest(input, api),
    keepComment: (input) => keepComment(input, api),
  };
};
