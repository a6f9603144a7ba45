import type { BrainAdapter, BrainCapabilities, BrainConfig } from '../../domain/BrainAdapter';
import type { AgentEvent } from '../../domain/events';

/** what a config needs to know of its agent */
export type AgentIdentity = Pick<BrainAdapter, 'id' | 'name' | 'aliases' | 'nativeEvents' | 'wire'> &
  Pick<BrainCapabilities, 'contextEvents'>;

export type AdapterSpec = Omit<BrainAdapter, 'capabilities' | 'eventOf' | 'config'> &
  Pick<BrainCapabilities, 'blockableEvents' | 'contextEvents' | 'mcp' | 'compaction'> & {
    config: (agent: AgentIdentity) => BrainConfig;
  };

/** for the events that an agent calls what Claude Code calls them */
export const sameNames = (...events: AgentEvent[]): BrainAdapter['nativeEvents'] =>
  Object.fromEntries(events.map((event) => [event, event]));

/** derives all that follows from an adapter's data, so that no two parts of it can disagree */
export const defineAdapter = (spec: AdapterSpec): BrainAdapter => {
  const { blockableEvents, contextEvents, mcp, compaction, ...adapter } = spec;
  const supportedEvents = Object.keys(spec.nativeEvents) as AgentEvent[];
  const config = spec.config(spec);
  return {
    ...adapter,
    config,
    eventOf: (nativeEvent) =>
      supportedEvents.find((event) => spec.nativeEvents[event] === nativeEvent) ?? null,
    capabilities: {
      configFile: config.home ?? (config.files[0] as string),
      supportedEvents,
      blockableEvents,
      contextEvents,
      beforeHooks: supportedEvents.includes('PreToolUse'),
      afterHooks: supportedEvents.includes('PostToolUse'),
      mcp,
      compaction,
    },
  };
};
