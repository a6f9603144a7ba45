import type { Agent } from '../domain/Agent';
import type { WantedConfig } from '../domain/AgentConfig';
import { eventsOf, nativeNameOf, needsRuntime, toolNamesOf } from '../domain/AgentWire';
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
import { findNeededProgram } from '../domain/PermissionRule';
import type { GuardSettings } from '../domain/Settings';

/** Where a hook fires in one agent. */
export interface Reach {
  /** The events whose entries it needs. */
  events: AgentEvent[];
  /** Claude Code's names for the tools that it wants; absent where it may want any. */
  tools?: readonly string[];
  /** The hook runs in the background, and so speaks after its event is over. */
  isLate?: boolean;
  /** The hook judges nothing, so not even under `failMode: closed` does its entry block. */
  neverBlocks?: boolean;
  /** What the agent lacks for it, as in `has no EnterPlanMode tool`. With no events, the hook never fires there. */
  gap?: string;
}

const isToolEvent = (event: AgentEvent): boolean => EVENTS[event].matchedOn === 'tool_name';

const reachOfCommand = (agent: Agent, hook: DeclaredCommand): Reach => {
  const { event, matcher } = slotOf(hook);
  if (!agent.events[event]) return { events: [], gap: `has no ${event} event` };
  if (event === 'SessionStart' && matcher === 'compact' && !agent.compaction)
    return { events: [], gap: 'tells no hook of a compaction' };
  if (EVENTS[event].blocks === 'ending' && !agent.events[event].blocks)
    return { events: [event], gap: 'lets no stop hook make it go on' };

  // A regex, or a name that we do not know, may be meant for an MCP tool.
  const namesOnlyClaudeTools =
    isToolEvent(event) && namesInMatcher(matcher)?.every((name) => CLAUDE_TOOLS.includes(name));
  const tools = namesOnlyClaudeTools
    ? toolNamesOf(agent).filter((name) => isMatch({ matcher, name }))
    : undefined;
  if (tools?.length === 0) return { events: [], gap: `has no ${matcher} tool` };
  const cannotWake = hook.asyncRewake && needsRuntime(agent);
  const gap = cannotWake ? 'cannot be woken by a hook, and hears of it with the next prompt' : undefined;
  return { events: [event], tools, isLate: runsInBackground(hook), gap };
};

const reachOfHandler = (agent: Agent, hook: DeclaredHandler, guard: GuardSettings): Reach => {
  // An older Claude Code stumbles over this event, so a team must ask for it.
  const events = eventsOf(agent).filter((event) => event !== 'PreSkillShellCommand' || guard.skillCommands);
  const raisedFor = (type: DeclaredHandler['events'][number]): AgentEvent[] =>
    eventsRaising(type).filter((event) => events.includes(event));
  const ofTools = hook.events.filter((type) => raisedFor(type).some(isToolEvent));
  const lost = hook.events.filter((type) => raisedFor(type).length === 0);
  const needed = new Set(hook.rules?.flatMap((rule) => findNeededProgram(rule, toolNamesOf(agent)) ?? []));
  const ofRules = needed.size > 0 ? `has no tool in place of ${[...needed].join(', ')}` : undefined;
  return {
    events: [...new Set(hook.events.flatMap(raisedFor))],
    tools: ofTools.every((type) => TOOLS_OF_EVENT[type])
      ? ofTools.flatMap((type) => TOOLS_OF_EVENT[type] ?? [])
      : undefined,
    neverBlocks: hook.handler === 'checkpoint-unsaved-work',
    gap: lost.length > 0 ? `has no ${lost.join(' or ')} event` : ofRules,
  };
};

export const reachOf = (agent: Agent, hook: DeclaredHook, guard: GuardSettings = {}): Reach => {
  if (!isMeantFor(hook, agent)) return { events: [] };
  const reach = isCommand(hook) ? reachOfCommand(agent, hook) : reachOfHandler(agent, hook, guard);
  const entries = reach.events.flatMap((event) => [event, agent.events[event]?.through ?? event]);
  return { ...reach, events: [...new Set(entries)].filter((event) => nativeNameOf(agent, event)) };
};

/**
 * Finds the events and tools for which an agent must call the runtime, given the hooks that it does not run
 * itself.
 */
export const runtimeCallsOf = (
  agent: Agent,
  ofHooks: Reach[],
): Pick<WantedConfig, 'runtimeEvents' | 'runtimeTools' | 'openEvents'> => {
  const reaches = [...ofHooks];
  const lates = eventsOf(agent).flatMap((at) => {
    const late = agent.events[at]?.late;
    return late ? [{ at, of: late.of ?? at, via: late.via }] : [];
  });
  // What a hook says too late for its own event needs another event to carry it.
  for (const { events, tools, isLate, neverBlocks } of ofHooks) {
    for (const { at, of, via } of lates.filter(({ of }) => events.includes(of)))
      reaches.push({ events: [at, ...via], tools: isToolEvent(of) ? tools : undefined, neverBlocks });
    if (isLate && agent.events.UserPromptSubmit?.context) reaches.push({ events: ['UserPromptSubmit'] });
  }
  const at = (event: AgentEvent): Reach[] => reaches.filter(({ events }) => events.includes(event));
  const runtimeEvents = eventsOf(agent).filter((event) => at(event).length > 0);
  const narrowed = runtimeEvents.filter(
    (event) => isToolEvent(event) && at(event).every(({ tools }) => tools),
  );
  return {
    runtimeEvents,
    openEvents: runtimeEvents.filter((event) => at(event).every(({ neverBlocks }) => neverBlocks)),
    runtimeTools: Object.fromEntries(
      narrowed.map((event) => [event, at(event).flatMap(({ tools = [] }) => tools)]),
    ),
  };
};
