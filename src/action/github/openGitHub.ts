import './skipWasmOptimiser';
import { getOctokit } from '@actions/github';
import { retry } from '@octokit/plugin-retry';
import { type ThrottlingOptions, throttling } from '@octokit/plugin-throttling';
import type { BranchMove } from '../../git/publish/Remote';
import type { ActionRun, Outcome, ReviewRun } from '../ActionRun';
import type { PullRequestLink } from '../readTrigger';
import type { Api } from './Api';
import { type CommentInput, keepComment } from './keepComment';
import { type CloseInput, closePullRequest, type ProposeInput, proposeFix } from './pullRequests';
import {
  createSignedCommit,
  moveBranch,
  requiresSignatures,
  type SignedCommit,
  type SignInput,
} from './signedCommits';

const MOST_RETRIES = 3;
// A spent hourly limit is reported, because waiting for it costs time on a paid runner.
const MOST_WAIT_SECONDS = 180;

// The plugin's queues put seconds between the calls of a long series. A run makes only a few, in turn.
const NO_QUEUE = {
  key: () => ({
    schedule: (_options: unknown, call: (request: unknown) => unknown, request: unknown) => call(request),
  }),
} as unknown as ThrottlingOptions['write'];

const isWorthWaiting = (seconds: number, _request: unknown, _octokit: unknown, retries: number): boolean =>
  seconds <= MOST_WAIT_SECONDS && retries < MOST_RETRIES;

const connect = <Run extends ReviewRun>(run: Run): Api<Run> => {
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
  requiresSignatures(branch: string): Promise<boolean>;
  createSignedCommit(input: SignInput): Promise<SignedCommit | null>;
  moveBranch(move: BranchMove): Promise<void>;
}

export const commentOn = (run: ReviewRun, input: CommentInput): Promise<void> =>
  keepComment(input, connect(run));

/** All calls of GitHub's API go through here, so that only a run which makes one loads Octokit. */
export const openGitHub = (run: ActionRun): GitHub => {
  const api = connect(run);
  return {
    proposeFix: (input) => proposeFix(input, api),
    closePullRequest: (input) => closePullRequest(input, api),
    requiresSignatures: (branch) => requiresSignatures(branch, api),
    createSignedCommit: (input) => createSignedCommit(input, api),
    moveBranch: (move) => moveBranch(move, api),
  };
};
