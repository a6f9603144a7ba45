import type { AgentRunContext, AgentRunInput } from './AgentRunContext';
/** a place where steps go */
export interface AuditSink {
    name: string;
    /** `signal` aborts at the time limit */
    afterStep(step: AgentRunContext, context: {
        signal: AbortSignal;
    }): void | Promise<void>;
}
export interface StepReport {
    /** as the sinks got it */
    step: AgentRunContext;
    /** the names of the sinks that took it */
    delivered: string[];
    failures: {
        sink: string;
        message: string;
    }[];
}
/**
 * .what = hands each step, redacted, to all of its sinks at once
 * .why = a sink that fails or hangs must harm neither the others nor the agent
 */
export declare class AgentHookRunner {
    private readonly sinks;
    private readonly timeoutMs;
    /** keeps steps in the order of the calls, though one takes longer to redact than the next */
    private lastPrepared;
    constructor(options?: {
        sinks?: AuditSink[];
        timeoutMs?: number;
    });
    register(sink: AuditSink): this;
    /** rejects only for a step that is not valid; what a sink does wrong is in the report */
    afterStep(step: AgentRunInput): Promise<StepReport>;
}
