import type { Failure } from '../report/markdown/pages';
import type { CheckedCommit } from './checkCommit';
import type { Inputs } from './readInputs';
import type { PullRequestLink, Trigger } from './readTrigger';

/** all that one run knows once the commit is judged */
export interface ActionRun extends CheckedCommit {
  inputs: Inputs;
  trigger: Trigger;
  /** handed down, so that no other bundle needs a copy of @actions/core */
  warn(message: string): void;
}

/** each role package's version before the drift, by name, where history shows it */
export type EarlierVersions = Map<string, string>;

/** what the run did about the drift, or about its absence */
export interface Outcome {
  operation: 'none' | 'created' | 'updated' | 'closed' | 'pushed';
  /** what happened, for the log and the summary */
  note?: string;
  pullRequest?: PullRequestLink;
  /** the commit on the server that holds the fix */
  sha?: string;
  earlier?: EarlierVersions;
  /** why the drift stays, which fails the step */
  failure?: Failure;
}
