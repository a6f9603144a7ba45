import type { Repairable } from '../domain/Plan';
import type { Review } from '../domain/Review';
import type { Update } from '../domain/RoleCopy';
import type { Failure } from '../report/markdown/pages';
import type { CheckedCommit } from './checkCommit';
import type { Inputs } from './readInputs';
import type { PullRequestLink, Trigger } from './readTrigger';

/** This is all that one run knows once the commit has been judged. */
export interface ActionRun extends CheckedCommit {
  inputs: Inputs;
  trigger: Trigger;
  /** The repairs that `files` hold. Only the Action's own pull request has any. */
  repairs?: Repairable[];
  /** What will run that the base does not, for a pull request, a merge queue or the Action's own pull request. */
  review?: Review;
  /** In `mode: update`, this is what `files` bring. */
  update?: Update;
  warn(message: string): void;
}

/** This is all that a review and its comment need, so a commit that cannot be judged still gets them. */
export type ReviewRun = Pick<ActionRun, 'inputs' | 'trigger' | 'warn' | 'checkout' | 'snapshot' | 'folder'>;

/** Maps each role package's name to its version before the drift, where history shows it. */
export type EarlierVersions = Map<string, string>;

/** Tells what the run did about the drift, or about its absence. */
export interface Outcome {
  operation: 'none' | 'created' | 'updated' | 'closed' | 'pushed';
  /** It tells the log and the summary what happened. */
  note?: string;
  pullRequest?: PullRequestLink;
  /** This commit on the server holds the fix. */
  sha?: string;
  earlier?: EarlierVersions;
  /** It says why the drift stays, and fails the step. */
  failure?: Failure;
}

/** A run once it has acted, with what its own pull request holds. */
export interface Ended {
  run: ActionRun;
  outcome: Outcome;
}
