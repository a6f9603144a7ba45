// biome-ignore-all lint/suspicious/noTemplateCurlyInString: These strings hold GitHub's expressions.

/** Describes one of the workflows that `init` writes. Each has one job, which ends in the Action. */
export interface WorkflowKind {
  /** This names the workflow and its file. */
  name: string;
  purpose: string;
  /** This is the Action's mode, and the name of the job. */
  mode: 'check' | 'fix' | 'update';
  on(defaultBranches: string[]): Record<string, unknown>;
  /** The job runs only where this expression holds. */
  condition?: string;
  /** The job checks out this commit in place of the event's own. */
  commit?: string;
  inputs?: Record<string, unknown>;
  /** Each of these names something that only a person can set up. */
  notes?: string[];
}

export const CHECK: WorkflowKind = {
  name: 'rhachet-hooks',
  purpose: 'the check in CI',
  mode: 'check',
  on: (branches) => ({ pull_request: null, merge_group: null, push: { branches } }),
};

const ALLOW_PULL_REQUESTS =
  'on GitHub, turn on "Allow GitHub Actions to create and approve pull requests" under Settings, Actions, General';

export const AUTOFIX: WorkflowKind = {
  name: 'rhachet-hooks-autofix',
  purpose: 'a pull request for drift on the default branch',
  mode: 'fix',
  on: (branches) => ({ push: { branches }, schedule: [{ cron: '17 5 * * 1' }], workflow_dispatch: null }),
  notes: [ALLOW_PULL_REQUESTS],
};

export const BOTS: WorkflowKind = {
  name: 'rhachet-hooks-bots',
  purpose: "the fix on Dependabot's and Renovate's pull requests",
  mode: 'fix',
  on: () => ({ pull_request: null }),
  condition: `contains(fromJSON('["dependabot[bot]", "renovate[bot]"]'), github.event.pull_request.user.login)`,
  commit: '${{ github.event.pull_request.head.sha }}',
  inputs: { comment: true },
  notes: ['if you use Renovate, add to its config: "gitIgnoredAuthors": ["autofix@rhachet-hooks.invalid"]'],
};

export const UPDATE: WorkflowKind = {
  name: 'rhachet-hooks-update',
  purpose: 'a pull request for new versions of the copied roles',
  mode: 'update',
  on: () => ({ schedule: [{ cron: '43 5 * * *' }], workflow_dispatch: null }),
  notes: [
    ALLOW_PULL_REQUESTS,
    "if a role's source is private, add a step to the update workflow that logs git in to it",
  ],
};

export const WORKFLOW_KINDS = [CHECK, AUTOFIX, BOTS, UPDATE];
