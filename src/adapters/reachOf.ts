import type { BrainAdapter, WantedConfig } from '../domain/BrainAdapter';
import {
  type DeclaredCommand,
  type DeclaredHandler,
  type DeclaredHook,
  isCommand,
  isMeantFor,
  runsInBackground,
} from '../domain/DeclaredRole';
import { type AgentEvent, EVENTS, eventsRaising, slotOf } from '../domain/events';
import { TOOLS_OF_EVENT } from '../domain/HookEvent';
import { CLAUDE_TOOLS, isMatch, namesInMatcher } from '../domain/matcher';
import type { GuardSettings } from '../domain/Settings';

/** where a hook fires in one agent */
export interface Reach {
  /** the events whose entries it needs */
  events: AgentEvent[];
  /** Claude Code's names for the tools that it wants; absent where it may want any */
  tools?: readonly string[];
  /** it speaks after its event is over */
  isLate?: boolean;
  /** what of it the agent cannot do, as in `has no EnterPlanMode tool`; with no events, it never fires there */
  gap?: string;
}

const isToolEvent = (event: AgentEvent): boolean => EVENTS[event].matchedOn === 'tool_name';

const reachOfCommand = (adapter: BrainAdapter, hook: DeclaredCommand): Reach => {
  const { capabilities, toolNames } = adapter;
  const { event, matcher } = slotOf(hook);
  if (!capabilities.supportedEvents.includes(event)) return { events: [], gap: `has no ${event} event` };
  if (event === 'SessionStart' && matcher === 'compact' && !capabilities.compaction)
    return { events: [], gap: 'tells no hook of a compaction' };
  if (EVENTS[event].blocks === 'ending' && !capabilities.blockableEvents.includes(event))
    return { events: [event], gap: 'lets no stop hook make it go on' };

  // a regex, or a name that we do not know, may be meant for an MCP tool
  const namesOnlyClaudeTools =
    isToolEvent(event) && namesInMatcher(matcher)?.every((name) => CLAUDE_TOOLS.includes(name));
  const tools = namesOnlyClaudeTools ? toolNames.filter((name) => isMatch({ matcher, name })) : undefined;
  if (tools?.length === 0) return { events: [], gap: `has no ${matcher} tool` };
  const cannotWake = hook.asyncRewake && !adapter.runsCommandsItself;
  const gap = cannotWake ? 'cannot be woken by a hook, and hears of it with the next prompt' : undefined;
  return { events: [event], tools, isLate: runsInBackground(hook), gap };
};

const reachOfHandler = (
  { capabilities }: BrainAdapter,
  hook: DeclaredHandler,
  guard: GuardSettings,
): Reach => {
  // An older Claude Code stumbles over this event, so a team must ask for it.
  const events = capabilities.supportedEvents.filter(
    (event) => event !== 'PreSkillShellCommand' || guard.skillCommands,
  );
  const raisedFor = (type: DeclaredHandler['events'][number]): AgentEvent[] =>
    type.startsWith('mcp:') && !capabilities.mcp
      ? []
      : eventsRaising(type).filter((event) => events.includes(event));
  const ofTools = hook.events.filter((type) => raisedFor(type).some(isToolEvent));
  const lost = hook.events.filter((type) => raisedFor(type).length === 0);
  return {
    events: [...new Set(hook.events.flatMap(raisedFor))],
    tools: ofTools.every((type) => TOOLS_OF_EVENT[type])
      ? ofTools.flatMap((type) => TOOLS_OF_EVENT[type] ?? [])
      : undefined,
    gap: lost.length > 0 ? `has no ${lost.join(' or ')} event` : undefined,
  };
};

export const reachOf = (adapter: BrainAdapter, hook: DeclaredHook, guard: GuardSettings = {}): Reach => {
  if (!isMeantFor(hook, adapter)) return { events: [] };
  const reach = isCommand(hook) ? reachOfCommand(adapter, hook) : reachOfHandler(adapter, hook, guard);
  const entries = reach.events.flatMap((event) => [event, adapter.raisedAt?.[event] ?? event]);
  return { ...reach, events: [...new Set(entries)].filter((event) => adapter.nativeEvents[event]) };
};

/** the events and tools for which an agent must call the runtime, for those hooks that it does not run itself */
export const runtimeCallsOf = (
  { lateContext = [], capabilities }: BrainAdapter,
  ofHooks: Reach[],
): Pick<WantedConfig, 'runtimeEvents' | 'runtimeTools'> => {
  const reaches = [...ofHooks];
  // what a hook says too late for its own event needs another to carry it
  for (const { events, tools, isLate } of ofHooks) {
    for (const late of [lateContext].flat().filter(({ of }) => events.includes(of)))
      reaches.push({ events: [late.at, ...late.via], tools: isToolEvent(late.of) ? tools : undefined });
    if (isLate && capabilities.contextEvents.includes('UserPromptSubmit'))
      reaches.push({ events: ['UserPromptSubmit'] });
  }
  const at = (event: AgentEvent): Reach[] => reaches.filter(({ events }) => events.includes(event));
  const runtimeEvents = capabilities.supportedEvents.filter((event) => at(event).length > 0);
  const narrowed = runtimeEvents.filter(
    (event) => isToolEvent(event) && at(event).every(({ tools }) => tools),
  );
  return {
    runtimeEvents,
    runtimeTools: Object.fromEntries(
      narrowed.map((event) => [event, at(event).flatMap(({ tools = [] }) => tools)]),
    ),
  };
};
