import type { AgentHealth } from '../domain/AgentHealth';
import type {
  Agent,
  BrainAdapter,
  BrainCapabilities,
  BrainConfig,
  LateContext,
} from '../domain/BrainAdapter';
import type { AgentEvent } from '../domain/events';
import { type ToolMap, toolNamesOf } from './wire/tools';

type AgentSpec = Omit<Agent, 'capabilities' | 'eventOf' | 'toolNames' | 'nativeTools'> &
  Pick<BrainCapabilities, 'blockableEvents' | 'contextEvents' | 'mcp' | 'compaction'> & { tools: ToolMap };

/** for the events that an agent calls what Claude Code calls them */
export const sameNames = (...events: AgentEvent[]): Agent['nativeEvents'] =>
  Object.fromEntries(events.map((event) => [event, event]));

/** for an agent that drops context and warnings before a tool: they come with its result */
export const AFTER_THE_TOOL: LateContext = {
  of: 'PreToolUse',
  at: 'PreToolUse',
  via: ['PostToolUse'],
  isAwaited: true,
};

/** derives all that follows from an agent's data, so that no two parts of it can disagree */
export const defineAgent = (spec: AgentSpec): Agent => {
  const { blockableEvents, contextEvents, mcp, compaction, tools, ...agent } = spec;
  const supportedEvents = Object.keys({ ...spec.nativeEvents, ...spec.raisedAt }) as AgentEvent[];
  return {
    ...agent,
    toolNames: toolNamesOf(tools),
    nativeTools: tools,
    eventOf: (nativeEvent) =>
      supportedEvents.find((event) => spec.nativeEvents[event] === nativeEvent) ?? null,
    capabilities: {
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

/** joins an agent to the code for its config and its health, which a hook call never loads */
export const withConfig = (
  agent: Agent,
  configOf: (agent: Agent) => BrainConfig,
  health?: AgentHealth,
): BrainAdapter => {
  const config = configOf(agent);
  const configFile = config.home ?? (config.files[0] as string);
  return { ...agent, config, health, capabilities: { ...agent.capabilities, configFile } };
};
