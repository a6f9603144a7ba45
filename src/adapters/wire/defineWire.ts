import type { AgentWire, EventSupport } from '../../domain/AgentWire';
import type { AgentEvent } from '../../domain/events';
import { createDecoder, type DecoderSpec } from './decoder';
import { encodeAsClaude } from './replies';

/** A row with no `name` is for an event that the agent calls what Claude Code calls it. */
export type EventRows = Partial<Record<AgentEvent, Partial<EventSupport>>>;

export interface WireSpec
  extends Pick<AgentWire, 'id' | 'name' | 'answers' | 'compaction'>,
    Omit<DecoderSpec, 'events'> {
  events: EventRows;
  /** By default, the agent is answered as Claude Code is. */
  encode?: AgentWire['encode'];
}

/** The `PreToolUse` row of an agent that drops context before a tool: the text comes with the result. */
export const CONTEXT_WITH_RESULT: EventSupport['late'] = { via: ['PostToolUse'] };

/** The `PostToolUseFailure` row of an agent that raises its ordinary after-event for a tool that failed. */
export const THROUGH_AFTER_TOOL = { name: null, through: 'PostToolUse' } as const;

export const defineWire = (spec: WireSpec): AgentWire => {
  const { id, name, tools, answers, compaction, encode = encodeAsClaude } = spec;
  const events = Object.fromEntries(
    Object.entries(spec.events).map(([event, row]) => [event, { name: event, ...row }]),
  );
  return { id, name, events, tools, answers, compaction, decode: createDecoder({ ...spec, events }), encode };
};
