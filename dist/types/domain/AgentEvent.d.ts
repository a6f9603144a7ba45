import type { DeclaredCommand } from './DeclaredRole';
import type { HookEventType } from './HookEvent';
/** the moments of an agent's work, in Claude Code's words, which every adapter translates to and from */
export declare const AGENT_EVENTS: readonly ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'PreCompact', 'Stop', 'SessionEnd', 'Notification'];
export type AgentEvent = (typeof AGENT_EVENTS)[number];
/** where a command fires: an event, and a matcher on its tool or, at `SessionStart`, on its source */
export interface Slot {
    event: AgentEvent;
    matcher: string;
}
export declare const slotOf: ({ event, filter }: Pick<DeclaredCommand, 'event' | 'filter'>) => Slot;
/** the inverse of `slotOf`; null for an event that no declaration can express */
export declare const declarationAt: (slot: {
    event: string;
    matcher: string;
}) => Pick<DeclaredCommand, 'event' | 'filter'> | null;
export declare const describeSlot: ({ event, matcher }: {
    event: string;
    matcher: string;
}) => string;
export declare const AGENT_EVENTS_OF_HOOK_EVENT: Readonly<Record<HookEventType, AgentEvent[]>>;
