import type { AgentRunContext } from './AgentRunContext';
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
