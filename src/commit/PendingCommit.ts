import type { Flags } from '../cli/parseFlags';
import type { Plan } from '../domain/Plan';
import type { GitSnapshot } from '../git/openGitSnapshot';
import type { Survey } from '../hooks-sync/survey';
import { printError } from '../support/print';
import { asPrintable } from '../support/text';

export const PRE_COMMIT_FLAGS = {
  cwd: 'text',
  roles: 'list',
  brains: 'list',
  prune: 'switch',
  check: 'switch',
  full: 'switch',
} as const;

/** the commit that is being made: its index, and what the hook was asked to do */
export interface PendingCommit {
  snapshot: GitSnapshot;
  flags: Flags<typeof PRE_COMMIT_FLAGS>;
}

export interface PlannedCommit extends PendingCommit {
  survey: Survey;
  plan: Plan;
}

export const warn = (message: string): void => printError(`rhachet-hooks: ${asPrintable(message)}\n`);
