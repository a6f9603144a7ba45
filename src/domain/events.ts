import type { DeclaredCommand } from './DeclaredRole';
import type { HookEventType } from './HookEvent';

export const BRAIN_HOOK_EVENTS = ['onBoot', 'onTalk', 'onTool', 'onStop'] as const;

export type BrainHookEvent = (typeof BRAIN_HOOK_EVENTS)[number];

/** the moments of an agent's work, in Claude Code's words, which every adapter translates to and from */
export const AGENT_EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
  'PreCompact',
  'Stop',
  'SessionEnd',
  'Notification',
] as const;

export type AgentEvent = (typeof AGENT_EVENTS)[number];

/** where a command fires: an event, and a matcher on its tool or, at `SessionStart`, on its source */
interface Slot {
  event: AgentEvent;
  matcher: string;
}

export const slotOf = ({ event, filter }: Pick<DeclaredCommand, 'event' | 'filter'>): Slot => {
  if (event === 'onTool')
    return { event: filter?.when === 'after' ? 'PostToolUse' : 'PreToolUse', matcher: filter?.what ?? '*' };
  if (event === 'onTalk') return { event: 'UserPromptSubmit', matcher: '*' };
  if (event === 'onStop') return { event: 'Stop', matcher: '*' };
  if (filter?.what === 'PreCompact') return { event: 'PreCompact', matcher: '*' };
  // what a PostCompact hook prints never reaches the model; this way it does
  return { event: 'SessionStart', matcher: filter?.what === 'PostCompact' ? 'compact' : '*' };
};

/** the inverse of `slotOf`; null for an event that no declaration can express */
export const declarationAt = (slot: {
  event: string;
  matcher: string;
}): Pick<DeclaredCommand, 'event' | 'filter'> | null => {
  const { event, matcher: what } = slot;
  if (event === 'PreToolUse') return { event: 'onTool', ...(what !== '*' && { filter: { what } }) };
  if (event === 'PostToolUse') return { event: 'onTool', filter: { what, when: 'after' } };
  if (event === 'UserPromptSubmit') return { event: 'onTalk' };
  if (event === 'Stop') return { event: 'onStop' };
  if (event === 'PreCompact' || event === 'PostCompact') return { event: 'onBoot', filter: { what: event } };
  if (event !== 'SessionStart') return null;
  return {
    event: 'onBoot',
    ...(what !== '*' && { filter: { what: what === 'compact' ? 'PostCompact' : what } }),
  };
};

export const describeSlot = ({ event, matcher }: { event: string; matcher: string }): string =>
  matcher === '*' ? event : `${event} ${matcher}`;

const BEFORE_TOOL: AgentEvent[] = ['PreToolUse'];
// some agents raise another event for a tool that failed, and a handler wants to see those too
const AFTER_TOOL: AgentEvent[] = ['PostToolUse', 'PostToolUseFailure'];

export const AGENT_EVENTS_OF_HOOK_EVENT: Readonly<Record<HookEventType, AgentEvent[]>> = {
  'session:start': ['SessionStart'],
  'prompt:submit': ['UserPromptSubmit'],
  'tool:before': BEFORE_TOOL,
  'file:read': BEFORE_TOOL,
  'file:write': BEFORE_TOOL,
  'file:edit': BEFORE_TOOL,
  'file:delete': BEFORE_TOOL,
  'shell:before': BEFORE_TOOL,
  'mcp:before': BEFORE_TOOL,
  'session:end': ['SessionEnd'],
  'prompt:response': ['Stop'],
  'tool:after': AFTER_TOOL,
  'shell:after': AFTER_TOOL,
  'mcp:after': AFTER_TOOL,
  notification: ['Notification'],
};
