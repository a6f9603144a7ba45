import type { Plan } from '../../domain/Plan';
import type { GitSnapshot } from '../../git/openGitSnapshot';
import type { Survey } from '../../hooks-sync/Survey';
import type { Flags } from '../parseFlags';

export const PRE_COMMIT_FLAGS = {
  cwd: 'text',
  roles: 'list',
  brains: 'list',
  prune: 'switch',
  check: 'switch',
  full: 'switch',
} as const;

/** the commit that is being made: its index, and what the hook was asked to do */
export interface Commit {
  snapshot: GitSnapshot;
  flags: Flags<typeof PRE_COMMIT_FLAGS>;
}

export interface JudgedCommit extends Commit {
  survey: Survey;
  plan: Plan;
}
