import type { AgentRunContext, AgentRunInput } from './AgentRunContext';
/** A sink is a place where steps go. */
export interface AuditSink {
    name: string;
    /** `signal` aborts at the time limit. */
    afterStep(step: AgentRunContext, context: {
        signal: AbortSignal;
    }): void | Promise<void>;
}
export interface StepReport {
    /** This is the step as the sinks got it. */
    step: AgentRunContext;
    /** These sinks took it. */
    delivered: string[];
    failures: {
        sink: string;
        message: string;
    }[];
}
/**
 * .what = Hands each step, redacted, to all of its sinks at once.
 * .why = A sink that fails or hangs must harm neither the others nor the agent.
 */
export declare class AgentHookRunner {
    private readonly sinks;
    private readonly timeoutMs;
    /** This keeps steps in the order of the calls, even if one takes longer to redact than the next. */
    private lastPrepared;
    constructor(options?: {
        sinks?: AuditSink[];
        timeoutMs?: number;
    });
    register(sink: AuditSink): this;
    /** It rejects only for a step that is not valid. A sink's failure is in the report. */
    afterStep(step: AgentRunInput): Promise<StepReport>;
}
