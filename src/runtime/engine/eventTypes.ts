// These are the names that ai-hooks gives its types, so that code written for it compiles unchanged.
import type { HookHandler } from '../../domain/HookDefinition';
import { type HookEvent, type HookEventOf, PHASE_OF_EVENT } from '../../domain/HookEvent';

export type {
  EngineSettings as ConfigSettings,
  HooksConfig as AiHooksConfig,
} from '../../domain/HookDefinition';
export type { HookEventOf as EventOf } from '../../domain/HookEvent';

export type SessionStartEvent = HookEventOf<'session:start'>;
export type SessionEndEvent = HookEventOf<'session:end'>;
export type PromptSubmitEvent = HookEventOf<'prompt:submit'>;
export type PromptResponseEvent = HookEventOf<'prompt:response'>;
export type ToolCallEvent = HookEventOf<'tool:before'>;
export type ToolResultEvent = HookEventOf<'tool:after'>;
export type FileReadEvent = HookEventOf<'file:read'>;
export type FileWriteEvent = HookEventOf<'file:write'>;
export type FileEditEvent = HookEventOf<'file:edit'>;
export type FileDeleteEvent = HookEventOf<'file:delete'>;
export type ShellBeforeEvent = HookEventOf<'shell:before'>;
export type ShellAfterEvent = HookEventOf<'shell:after'>;
export type McpCallEvent = HookEventOf<'mcp:before'>;
export type McpResultEvent = HookEventOf<'mcp:after'>;
export type NotificationEvent = HookEventOf<'notification'>;

export type AfterEvent =
  | SessionEndEvent
  | PromptResponseEvent
  | ToolResultEvent
  | ShellAfterEvent
  | McpResultEvent
  | NotificationEvent;
export type BeforeEvent = Exclude<HookEvent, AfterEvent>;

export type BeforeHookFn<T extends BeforeEvent['type'] = BeforeEvent['type']> = HookHandler<T>;
export type AfterHookFn<T extends AfterEvent['type'] = AfterEvent['type']> = HookHandler<T>;

export const isBeforeEvent = (event: HookEvent): event is BeforeEvent =>
  PHASE_OF_EVENT[event.type] === 'before';
