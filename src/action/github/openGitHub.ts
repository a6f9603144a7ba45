import type { Outcome, Run } from '../Run';
import type { PullRequestLink } from '../readTrigger';
import { connect } from './connect';
import { type CommentInput, keepComment } from './keepComment';
import { type CloseInput, closePullRequest, type ProposeInput, proposeFix } from './pullRequests';

export interface GitHub {
  proposeFix(input: ProposeInput): Promise<Outcome>;
  closePullRequest(input: CloseInput): Promise<PullRequestLink | undefined>;
  keepComment(input: CommentInput): Promise<void>;
}

/** the one door to the REST API, so that Octokit is bundled once and loaded only by a run that calls it */
export const openGitHub = (run: Run): GitHub => {
  const api = connect(run);
  return {
    proposeFix: (input) => proposeFix(input, api),
    closePullRequest: (input) => closePullRequest(input, api),
    keepComment: (input) => keepComment(input, api),
  };
};
