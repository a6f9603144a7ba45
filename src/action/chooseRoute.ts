import { sha256 } from '../support/sha256';
import type { ActionRun } from './ActionRun';
import type { TriggeringPullRequest } from './readTrigger';

export interface BranchRoute {
  kind: 'branch';
  base: string;
  branch: string;
}

/** Tells where a fix may go. The kind `nowhere` says why no fix may be made. */
export type Route =
  | BranchRoute
  | { kind: 'pullRequest'; pullRequest: TriggeringPullRequest }
  | { kind: 'nowhere'; why: string };

const BRANCH_EVENTS = ['push', 'schedule', 'workflow_dispatch', 'repository_dispatch'];
const [SYNC_PREFIX, UPDATE_PREFIX] = ['rhachet-hooks/sync/', 'rhachet-hooks/update/'];
const NO_AUTOFIX_OF_AUTOFIX = 'this is an autofix branch, and a fix of a fix could go on for ever';

const nowhere = (why: string): Route => ({ kind: 'nowhere', why });

const defaultBranchFor = (base: string, { folder, inputs }: ActionRun): string => {
  const prefix = inputs.mode === 'update' ? UPDATE_PREFIX : SYNC_PREFIX;
  if (folder === '.') return prefix + base;
  // The digest tells `a/b` from `a-b`, which have the same slug.
  const digest = sha256(folder).slice(0, 6);
  return `${prefix}${base}--${folder.replace(/\W+/g, '-').slice(-60)}-${digest}`;
};

const isAutofixBranch = (name: string, { inputs }: ActionRun): boolean =>
  name.startsWith(SYNC_PREFIX) || name.startsWith(UPDATE_PREFIX) || name === inputs.branch;

const routePullRequest = (pullRequest: TriggeringPullRequest, run: ActionRun): Route => {
  if (pullRequest.isFork) return nowhere("a fork's branch cannot be pushed to");
  if (!pullRequest.isOpen) return nowhere('the pull request is closed');
  if (isAutofixBranch(pullRequest.branch, run)) return nowhere(NO_AUTOFIX_OF_AUTOFIX);
  if (pullRequest.branch === run.trigger.defaultBranch)
    return nowhere('the pull request comes from the default branch, where a push would skip review');
  return { kind: 'pullRequest', pullRequest };
};

const routeBranch = (run: ActionRun): Route => {
  const { inputs, trigger, checkout } = run;
  if (trigger.ref.startsWith('refs/tags/')) return nowhere('a tag has no branch to fix');
  const base = inputs.base || checkout.branch || /^refs\/heads\/(.+)/.exec(trigger.ref)?.[1];
  if (!base) return nowhere('no branch is checked out, and no `base:` names one');
  if (base === inputs.branch)
    return nowhere(`\`branch:\` names ${base}, the base itself, and a fix needs a branch of its own`);
  if (isAutofixBranch(base, run)) return nowhere(NO_AUTOFIX_OF_AUTOFIX);
  return { kind: 'branch', base, branch: inputs.branch || defaultBranchFor(base, run) };
};

export const chooseRoute = (run: ActionRun): Route => {
  const { trigger, plan, files } = run;
  const beyond = plan.findings.find(({ file }) => !files.some(({ path }) => path === file));
  if (beyond) return nowhere(`only \`sync\` can write ${beyond.file}`);
  if (trigger.pullRequest) return routePullRequest(trigger.pullRequest, run);
  if (!BRANCH_EVENTS.includes(trigger.event)) return nowhere(`a ${trigger.event} run has no branch to fix`);
  return routeBranch(run);
};
