import type { Plan } from '../domain/Plan';
import type { SyncOptions } from '../domain/Settings';
import type { GitSnapshot } from '../git/openGitSnapshot';
import type { Survey } from '../hooks-sync/survey';

export interface CommitOptions extends SyncOptions {
  /** as the user typed it, for the fix command */
  cwd?: string;
  /** write nothing, and stop on any drift */
  check?: boolean;
  /** report every finding and the whole diff */
  full?: boolean;
}

/** the commit that is being made: its index, what the hook was asked to do, and where its words go */
export interface PendingCommit {
  snapshot: GitSnapshot;
  options: CommitOptions;
  /** takes whole lines, with their ends */
  report(text: string): void;
  /** takes one message, which may hold anyone's text */
  warn(message: string): void;
}

export interface PlannedCommit extends PendingCommit {
  survey: Survey;
  plan: Plan;
}

export type CommitVerdict = 'proceed' | 'stop';
