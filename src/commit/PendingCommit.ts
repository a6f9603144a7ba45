import type { Plan } from '../domain/Plan';
import type { SyncOptions } from '../domain/Settings';
import type { GitSnapshot } from '../git/openGitSnapshot';
import type { Survey } from '../hooks-sync/survey';
import type { Project } from '../project/Project';

export interface CommitOptions extends SyncOptions {
  /** This is kept as the user typed it, for the fix command. */
  cwd?: string;
  /** With this, the hook writes nothing, and stops the commit on any drift. */
  check?: boolean;
  /** With this, the report has every finding and the whole diff. */
  full?: boolean;
}

/** The commit that is being made has an index, the hook's options, and a place for messages. */
export interface PendingCommit {
  snapshot: GitSnapshot;
  options: CommitOptions;
  /** Takes whole lines, with their line ends. */
  report(text: string): void;
  /** Takes one message, which may hold anyone's text. */
  warn(message: string): void;
}

export interface ReadCommit extends PendingCommit {
  /** This is the reading of the index, which may have ended in an error. */
  project: Project;
}

export interface PlannedCommit extends PendingCommit {
  survey: Survey;
  plan: Plan;
}

export type CommitVerdict = 'proceed' | 'stop';
