import type { Problem } from './Problem';

export const DECISIONS = ['blocked', 'asked', 'allowed'] as const;

/** What the hooks together decided about a call. After a tool, `blocked` means that a hook objected. */
export type Decision = (typeof DECISIONS)[number];

export type TestStatus = 'passed' | 'failed' | 'skipped';

/** How one case went in one agent. */
export interface AgentResult {
  brain: string;
  status: TestStatus;
  /** It is null where the case was skipped. */
  got: Decision | null;
  /** The hooks that blocked or asked or, where the call was allowed, all that ran. */
  by: string[];
  /** Why the case failed, or why it was skipped. */
  reasons: string[];
}

export interface CaseResult {
  name: string;
  /** The path of the test file from the project. */
  file: string;
  line: number | null;
  /** The author of the role that brings the case, or null for the project's own. */
  role: string | null;
  expected: Decision;
  status: TestStatus;
  results: AgentResult[];
}

/** A hook that may fire in a real session, but that neither `try` nor `test` can run. */
export interface UnplayedHook {
  name: string;
  brain: string;
  file: string;
  line: number | null;
  why: string;
}

/** This is what `test --json` prints. */
export interface TestReport {
  status: 'passed' | 'failed';
  counts: Record<TestStatus, number>;
  cases: CaseResult[];
  /** Drift, or a config whose hooks do not run. Either fails the run, as the agents would not do what was played. */
  problems: Problem[];
  unplayed: UnplayedHook[];
  /** These files changed while the cases were played, and stay changed. Files that git ignores are left out. */
  changed: string[];
  /** The slugs of the roles that were played in their own repository, which does not bind them. */
  unbound: string[];
}
