import type { AgentCall, Reply, Verdict } from './AgentCall';
import { type DeclaredHook } from './DeclaredRole';
import { type AgentEvent } from './events';
/** What one agent does at one event. The runtime acts on these rows, and `check` and `list` judge by them. */
export interface EventSupport {
    /** The agent's word for the event, or null where the event only comes `through` another one. */
    name: string | null;
    /** The event whose entry also brings this one, as an ordinary after-event may bring a tool that failed. */
    through?: AgentEvent;
    /** A hook can refuse the action or, at an ending, make the agent go on. */
    blocks?: boolean;
    /** A hook's text reaches the model. */
    context?: boolean;
    /** The agent cuts one entry's context at this many bytes. */
    contextLimit?: number;
    /** The agent takes no context here, so the runtime keeps it for a later event. */
    late?: {
        /** The next of these events carries the text. */
        via: AgentEvent[];
        /** The event whose hooks run here, if that is another one. */
        of?: AgentEvent;
        /** The agent goes on without waiting for the hooks, so the later event has to wait for them. */
        isUnawaited?: boolean;
    };
}
/** The part of an agent's description that a hook call needs. Only this goes into the committed runtime. */
export interface AgentWire {
    id: string;
    name: string;
    /** The events that it raises, in the order in which their entries are written. */
    events: Partial<Record<AgentEvent, EventSupport>>;
    /** Its own tools, each with Claude Code's names for it. */
    tools: Record<string, {
        names: string[];
    }>;
    /** What it can do with a hook's answer before a tool, besides refusing the call. */
    answers: ('ask' | 'allow' | 'rewrite')[];
    /** Boot hooks run again after a compaction. */
    compaction: boolean;
    /** Gives no calls for an event that hooks should not see, such as a subagent's prompt. */
    decode(input: {
        event: AgentEvent;
        raw: Record<string, unknown>;
        cwd: string;
    }): AgentCall[];
    /** The verdict holds only what the agent can honour. */
    encode(input: {
        event: AgentEvent;
        verdict: Verdict;
        /** The entry takes any exit code but 0 for a refusal. */
        failsClosed?: boolean;
    }): Reply;
}
export declare const eventsOf: ({ events }: Pick<AgentWire, 'events'>) => AgentEvent[];
/** The agent's word for an event, if an entry can be written for that event. */
export declare const nativeNameOf: ({ events }: AgentWire, event: AgentEvent) => string | undefined;
export declare const nativeNamesOf: ({ events }: AgentWire) => string[];
/** The inverse of `nativeNameOf`. */
export declare const eventOf: (agent: AgentWire, nativeEvent: string) => AgentEvent | null;
/** Claude Code's names for the tools that the agent has. */
export declare const toolNamesOf: ({ tools }: AgentWire) => string[];
/**
 * Whether a hook, or with none given a role's command, reaches the agent only through the committed runtime.
 * Commands are written for Claude Code, so it alone can run them straight from its own settings.
 */
export declare const needsRuntime: ({ id }: AgentWire, hook?: DeclaredHook) => boolean;
/** Whether a hook that crashes or times out refuses the action. A hook's own `onFailure` overrules the setting. */
export declare const failureBlocks: ({ events }: AgentWire, event: AgentEvent, { failMode, onFailure }: {
    failMode?: 'open' | 'closed';
    onFailure?: 'block' | 'continue';
}) => boolean;
