export const RUN_TYPES = ['TRIAGE', 'PLAN', 'RESOLVE', 'REVIEW', 'AUTOPILOT'] as const;
export const AGENT_ROLES = ['FOREMAN', 'TRIAGE', 'PLANNER', 'CODER', 'VALIDATOR', 'REVIEWER'] as const;
export const STEP_STATUSES = [
  'pending',
  'running',
  'completed',
  'failed',
  'partial',
  'deferred',
  'skipped',
  'interrupted',
] as const;

export type RunType = (typeof RUN_TYPES)[number];
export type AgentRole = (typeof AGENT_ROLES)[number];
export type StepStatus = (typeof STEP_STATUSES)[number];

export interface StepMetadata {
  phase?: string | number;
  /** work that this step leaves for later, one title each */
  followUps?: string[];
  /** earlier follow-ups, by id or by title */
  finishedFollowUps?: string[];
  [key: string]: unknown;
}

/** one step of an agent's work, as sinks get it: complete, redacted and cut to length */
export interface AgentRunContext {
  runId: string;
  stepId: string;
  runType: RunType;
  agentRole: AgentRole;
  stepStatus: StepStatus;
  /** when the step ended, in ISO 8601 and UTC */
  timestamp: string;
  durationMs?: number;
  inputSummary?: string;
  outputSummary?: string;
  metadata: StepMetadata;
}

type AnyCase<T extends string> = Uppercase<T> | Lowercase<T>;

/** a step as a caller gives it: every field may be left out */
export interface AgentRunInput
  extends Partial<Omit<AgentRunContext, 'runType' | 'agentRole' | 'stepStatus'>> {
  runType?: AnyCase<RunType>;
  agentRole?: AnyCase<AgentRole>;
  stepStatus?: AnyCase<StepStatus>;
}
