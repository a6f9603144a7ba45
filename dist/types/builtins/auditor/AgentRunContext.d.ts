export declare const RUN_TYPES: readonly ['TRIAGE', 'PLAN', 'RESOLVE', 'REVIEW', 'AUTOPILOT'];
export declare const AGENT_ROLES: readonly ['FOREMAN', 'TRIAGE', 'PLANNER', 'CODER', 'VALIDATOR', 'REVIEWER'];
export declare const STEP_STATUSES: readonly ['pending', 'running', 'completed', 'failed', 'partial', 'deferred', 'skipped', 'interrupted'];
export type RunType = (typeof RUN_TYPES)[number];
export type AgentRole = (typeof AGENT_ROLES)[number];
export type StepStatus = (typeof STEP_STATUSES)[number];
export interface StepMetadata {
    phase?: string | number;
    /** The step leaves this work for later, as one title each. */
    followUps?: string[];
    /** These name earlier follow-ups, by id or by title. */
    finishedFollowUps?: string[];
    [key: string]: unknown;
}
/** This is one step of an agent's work, as sinks get it: complete, redacted and cut to length. */
export interface AgentRunContext {
    runId: string;
    stepId: string;
    runType: RunType;
    agentRole: AgentRole;
    stepStatus: StepStatus;
    /** The step ended at this time, in ISO 8601 and UTC. */
    timestamp: string;
    durationMs?: number;
    inputSummary?: string;
    outputSummary?: string;
    metadata: StepMetadata;
}
type AnyCase<T extends string> = Uppercase<T> | Lowercase<T>;
/** A caller gives a step in this form, and may leave out any field. */
export interface AgentRunInput extends Partial<Omit<AgentRunContext, 'runType' | 'agentRole' | 'stepStatus'>> {
    runType?: AnyCase<RunType>;
    agentRole?: AnyCase<AgentRole>;
    stepStatus?: AnyCase<StepStatus>;
}
export {};
