import './skipWasmOptimiser';
import { getOctokit } from '@actions/github';
import { retry } from '@octokit/plugin-retry';
import { type ThrottlingOptions, throttling } from '@octokit/plugin-throttling';
import type { Run } from '../Run';
import type { Api } from './Api';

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

export const connect = (run: Run): Api => {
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
