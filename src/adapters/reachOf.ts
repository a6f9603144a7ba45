import type { BrainAdapter } from '../domain/BrainAdapter';
import {
  type DeclaredCommand,
  type DeclaredHandler,
  type DeclaredHook,
  isCommand,
  isMeantFor,
} from '../domain/DeclaredRole';
import { AGENT_EVENTS, type AgentEvent, eventsRaising, slotOf } from '../domain/events';
import { CLAUDE_TOOLS, isMatch, namesInMatcher } from '../domain/matcher';

/** where a hook fires in one agent */
export interface Reach {
  events: AgentEvent[];
  /** what of it the agent cannot do, as in `has no EnterPlanMode tool`; with no events, it never fires there */
  gap?: string;
}

const reachOfCommand = (adapter: BrainAdapter, hook: DeclaredCommand): Reach => {
  if (!isMeantFor(hook, adapter)) return { events: [] };
  const { capabilities, toolNames } = adapter;
  const { event, matcher } = slotOf(hook);
  if (!capabilities.supportedEvents.includes(event)) return { events: [], gap: `has no ${event} event` };
  if (event === 'SessionStart' && matcher === 'compact' && !capabilities.compaction)
    return { events: [], gap: 'tells no hook of a compaction' };
  if (event === 'Stop' && !capabilities.blockableEvents.includes(event))
    return { events: [event], gap: 'lets no stop hook make it go on' };

  // a regex, or a name that we do not know, may be meant for an MCP tool
  const namesOnlyClaudeTools =
    hook.event === 'onTool' && namesInMatcher(matcher)?.every((name) => CLAUDE_TOOLS.includes(name));
  const isBlind = namesOnlyClaudeTools && !toolNames.some((name) => isMatch({ matcher, name }));
  return isBlind ? { events: [], gap: `has no ${matcher} tool` } : { events: [event] };
};

const reachOfHandler = ({ capabilities }: BrainAdapter, hook: DeclaredHandler): Reach => {
  const raisedFor = (type: DeclaredHandler['events'][number]): AgentEvent[] =>
    type.startsWith('mcp:') && !capabilities.mcp
      ? []
      : eventsRaising(type).filter((event) => capabilities.supportedEvents.includes(event));
  const lost = hook.events.filter((type) => raisedFor(type).length === 0);
  return {
    events: [...new Set(hook.events.flatMap(raisedFor))],
    gap: lost.length > 0 ? `has no ${lost.join(' or ')} event` : undefined,
  };
};

export const reachOf = (adapter: BrainAdapter, hook: DeclaredHook): Reach =>
  isCommand(hook) ? reachOfCommand(adapter, hook) : reachOfHandler(adapter, hook);

/** the events at which an agent must call `run`, for those hooks that it does not run itself */
export const runtimeEventsOf = (adapter: BrainAdapter, reaches: Reach[]): AgentEvent[] => {
  const needed = new Set(reaches.flatMap(({ events }) => events));
  if (adapter.lateContext && needed.has(adapter.lateContext.of))
    for (const event of [adapter.lateContext.at, ...adapter.lateContext.via]) needed.add(event);
  return AGENT_EVENTS.filter((event) => needed.has(event));
};
