import type { AgentEvent } from './AgentEvent';
import type { BrainConfig } from './BrainConfig';
import type { BrainWire } from './BrainWire';
/** a brain's id or one of its aliases, or the slug that a supplier package answers to */
export type BrainSpecifier = string;
export interface BrainCapabilities {
    configFile: string;
    /** the events that the agent raises */
    supportedEvents: AgentEvent[];
    /** where a hook can refuse the action or, at `Stop`, make the agent go on */
    blockableEvents: AgentEvent[];
    /** where a hook's text reaches the model */
    contextEvents: AgentEvent[];
    beforeHooks: boolean;
    afterHooks: boolean;
    /** MCP calls can be told from the agent's own tools */
    mcp: boolean;
    /** boot hooks run again after a compaction */
    compaction: boolean;
}
/** all that is particular to one agent */
export interface BrainAdapter {
    id: string;
    name: string;
    aliases: string[];
    /** the version of the real client that it is tested in; null where it follows documentation alone */
    versionTried: string | null;
    /** what a user must do before the agent runs a project's hooks */
    trust: string;
    capabilities: BrainCapabilities;
    /** the agent's name for each event */
    nativeEvents: Partial<Record<AgentEvent, string>>;
    eventOf(nativeEvent: string): AgentEvent | null;
    /** Claude Code's names for the tools that the agent has */
    toolNames: string[];
    /** role commands stand in its config as they are, and only handlers go through `run` */
    runsCommandsItself?: boolean;
    /** for an agent that also runs Claude Code's hooks: a variable that it sets for them */
    claudeHooksVariable?: string;
    /** where the hooks `of` an event run `at` one that takes no context: the next of `via` carries their text */
    lateContext?: {
        of: AgentEvent;
        at: AgentEvent;
        via: AgentEvent[];
        isAwaited: boolean;
    };
    config: BrainConfig;
    wire: BrainWire;
}
