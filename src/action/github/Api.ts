import type { getOctokit } from '@actions/github';
import { InputError, isInputError, messageOf } from '../../domain/errors';
import type { ActionRun, ReviewRun } from '../ActionRun';

export interface Api<Run extends ReviewRun = ActionRun> {
  octokit: ReturnType<typeof getOctokit>;
  repo: { owner: string; repo: string };
  run: Run;
}

export const statusOf = (error: unknown): number => (error as { status?: number } | null)?.status ?? 0;

interface FailedCall {
  error: unknown;
  /** These words follow "could not" in the message. */
  aim: string;
  permission?: 'pull-requests' | 'contents';
}

const fixOf = ({ error, permission = 'pull-requests' }: FailedCall): string | undefined => {
  const [status, message] = [statusOf(error), messageOf(error)];
  if (/not permitted to create or approve pull requests/.test(message))
    return 'turn on "Allow GitHub Actions to create and approve pull requests" under Settings, Actions, General, in the repository and its organisation, or pass the `token:` of an app';
  if (status === 429 || /rate limit/i.test(message))
    return 'run the job again, once the rate limit has reset';
  if (status >= 500) return 'run the job again, once the server is back';
  if (status === 401) return 'pass a `token:` that is valid';
  // GitHub answers "not found" for what a token may not see.
  if (status === 403 || status === 404)
    return `give the job \`permissions: ${permission}: write\`, or pass a \`token:\` that has this permission`;
  return undefined;
};

/** Explains a failed call in the user's words. */
export const asRefusal = (call: FailedCall, { run }: Api<ReviewRun>): InputError => {
  if (isInputError(call.error)) return call.error;
  const cause = messageOf(call.error).replaceAll(run.inputs.token, '***');
  return new InputError(`could not ${call.aim}: ${cause}`, { fix: fixOf(call) });
};

/** A failed call is only a warning where the fix can do without it. */
export const warnOfRefusal = (call: FailedCall, api: Api<ReviewRun>): void => {
  const { message, mend: fix } = asRefusal(call, api);
  api.run.warn(fix ? `${message}; to fix it: ${fix}` : message);
};
