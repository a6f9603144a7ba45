import type { HookEventType } from './HookEvent';

/** Describes what Claude Code does at one event. Every adapter translates to and from these events. */
export interface EventFacts<Key extends string = BrainHookEvent> {
  /** A role declares the event in this list under `hooks.onBrain`. */
  key: Key;
  /** A matcher is tested against this key of the payload. It is null where a matcher is ignored. */
  matchedOn: string | null;
  /** These are all the values that this key can have, where they are known. */
  values?: readonly string[];
  /** The payload has these keys, beside the one above, those of every event and those of a tool's call. */
  sends?: string;
  /** A command with no timeout gets this many seconds. */
  timeout: number;
  /** A refusal stops either the `action` that was about to happen, or an `ending`, so that the agent goes on. */
  blocks: 'action' | 'ending' | null;
  /**
   * Under `failMode: closed`, a hook that fails blocks. At other events that would only leave the session
   * stuck.
   */
  failsClosed: boolean;
  /** Plain stdout goes to the model. */
  stdoutIsContext: boolean;
  /** It raises these handler events: the first at every call, and each other one for a kind of tool. */
  raises: readonly HookEventType[];
}

const PLAIN = {
  matchedOn: null,
  timeout: 600,
  blocks: null,
  failsClosed: false,
  stdoutIsContext: false,
  raises: [],
} as const;
const TOOL = { ...PLAIN, matchedOn: 'tool_name' } as const;
const COMPACT = { ...PLAIN, matchedOn: 'trigger', values: ['manual', 'auto'] } as const;
const GUARD = { blocks: 'action', failsClosed: true } as const;
const AFTER_TOOL = ['tool:after', 'shell:after', 'mcp:after'] as const;

// biome-ignore format: one row for each event
const TABLE = {
  SessionStart: { ...PLAIN, key: 'onBoot', matchedOn: 'source', values: ['startup', 'resume', 'clear', 'compact', 'fork'], stdoutIsContext: true, raises: ['session:start'] },
  UserPromptSubmit: { ...PLAIN, ...GUARD, key: 'onTalk', sends: 'prompt', timeout: 30, stdoutIsContext: true, raises: ['prompt:submit'] },
  PreToolUse: { ...TOOL, ...GUARD, key: 'onTool', raises: ['tool:before', 'file:read', 'file:write', 'file:edit', 'file:delete', 'shell:before', 'mcp:before'] },
  PostToolUse: { ...TOOL, key: 'onTool', sends: 'tool_response', raises: AFTER_TOOL },
  PostToolUseFailure: { ...TOOL, key: 'onPostToolUseFailure', sends: 'error', raises: AFTER_TOOL },
  PreCompact: { ...COMPACT, key: 'onPreCompact', sends: 'custom_instructions', blocks: 'action', stdoutIsContext: true },
  Stop: { ...PLAIN, key: 'onStop', sends: 'stop_hook_active last_assistant_message', blocks: 'ending', raises: ['prompt:response'] },
  SessionEnd: { ...PLAIN, key: 'onSessionEnd', matchedOn: 'reason', values: ['clear', 'resume', 'logout', 'prompt_input_exit', 'other'], timeout: 1.5, raises: ['session:end'] },
  Notification: { ...PLAIN, key: 'onNotification', sends: 'message title', matchedOn: 'notification_type', raises: ['notification'] },
  PermissionRequest: { ...TOOL, ...GUARD, key: 'onPermissionRequest' },
  PermissionDenied: { ...TOOL, key: 'onPermissionDenied' },
  SubagentStart: { ...PLAIN, key: 'onSubagentStart', sends: 'agent_id', matchedOn: 'agent_type' },
  SubagentStop: { ...PLAIN, key: 'onSubagentStop', sends: 'agent_id stop_hook_active last_assistant_message', matchedOn: 'agent_type', blocks: 'ending' },
  PostCompact: { ...COMPACT, key: 'onPostCompact', sends: 'compact_summary' },
  PostToolBatch: { ...PLAIN, key: 'onPostToolBatch', blocks: 'action' },
  PreSkillShellCommand: { ...TOOL, ...GUARD, key: 'onPreSkillShellCommand', raises: ['tool:before', 'shell:before'] },
  UserPromptExpansion: { ...PLAIN, ...GUARD, key: 'onUserPromptExpansion', sends: 'prompt', matchedOn: 'command_name', stdoutIsContext: true },
  StopFailure: { ...PLAIN, key: 'onStopFailure', matchedOn: 'error' },
  Interrupt: { ...PLAIN, key: 'onInterrupt', matchedOn: 'source' },
  Setup: { ...PLAIN, key: 'onSetup', matchedOn: 'trigger', values: ['init', 'maintenance'] },
  PreModelSwitch: { ...PLAIN, key: 'onPreModelSwitch', matchedOn: 'to_model', timeout: 30, blocks: 'action' },
  PostModelSwitch: { ...PLAIN, key: 'onPostModelSwitch', matchedOn: 'to_model', timeout: 30, stdoutIsContext: true },
  TeammateIdle: { ...PLAIN, key: 'onTeammateIdle', blocks: 'ending' },
  TaskCreated: { ...PLAIN, key: 'onTaskCreated', sends: 'task_id task_subject', blocks: 'action' },
  TaskCompleted: { ...PLAIN, key: 'onTaskCompleted', sends: 'task_id task_subject', blocks: 'ending' },
  Elicitation: { ...PLAIN, key: 'onElicitation', matchedOn: 'mcp_server_name', blocks: 'action' },
  ElicitationResult: { ...PLAIN, key: 'onElicitationResult', matchedOn: 'mcp_server_name', blocks: 'action' },
  ConfigChange: { ...PLAIN, key: 'onConfigChange', matchedOn: 'source', values: ['user_settings', 'project_settings', 'local_settings', 'policy_settings', 'skills'], blocks: 'action' },
  WorktreeCreate: { ...PLAIN, key: 'onWorktreeCreate', blocks: 'action' },
  WorktreeRemove: { ...PLAIN, key: 'onWorktreeRemove' },
  InstructionsLoaded: { ...PLAIN, key: 'onInstructionsLoaded', matchedOn: 'load_reason', values: ['session_start', 'nested_traversal', 'path_glob_match', 'include', 'compact'] },
  CwdChanged: { ...PLAIN, key: 'onCwdChanged' },
  // Its matcher names the files to watch, and is held against the last part of the path.
  FileChanged: { ...PLAIN, key: 'onFileChanged', matchedOn: 'file_path' },
  DirectoryAdded: { ...PLAIN, key: 'onDirectoryAdded', matchedOn: 'source', values: ['slash_command', 'register_repo_root'] },
  MessageDisplay: { ...PLAIN, key: 'onMessageDisplay', timeout: 10 },
} as const satisfies Record<string, EventFacts<`on${string}`>>;

/** An event is a moment of an agent's work, in Claude Code's words. */
export type AgentEvent = keyof typeof TABLE;

/** Names a list under a role's `hooks.onBrain`. */
export type BrainHookEvent = (typeof TABLE)[AgentEvent]['key'];

export const EVENTS: Readonly<Record<AgentEvent, EventFacts>> = TABLE;

export const AGENT_EVENTS = Object.keys(TABLE) as AgentEvent[];

export const isAgentEvent = (name: string): name is AgentEvent => Object.hasOwn(TABLE, name);

const EVENT_OF_KEY = {} as Record<BrainHookEvent, AgentEvent>;
for (const event of AGENT_EVENTS) EVENT_OF_KEY[TABLE[event].key] ??= event;

export const BRAIN_HOOK_EVENTS = Object.keys(EVENT_OF_KEY) as BrainHookEvent[];

/** Lists the events at which a handler of this type is called. */
export const eventsRaising = (type: HookEventType): AgentEvent[] =>
  AGENT_EVENTS.filter((event) => EVENTS[event].raises.includes(type));

/** A slot is where a command fires: an event and its matcher, which is `*` for all. */
export interface Slot {
  event: AgentEvent;
  matcher: string;
}

/** This is a slot as a role declares it. */
export interface DeclaredSlot {
  event: BrainHookEvent;
  filter?: { what: string; when?: 'before' | 'after' };
}

/** A filter on `onBoot` may hold one of rhachet's names for a moment in place of a matcher. */
export const BOOT_MOMENTS: ReadonlyMap<string, Slot> = new Map([
  ['SessionStart', { event: 'SessionStart', matcher: '*' }],
  ['PreCompact', { event: 'PreCompact', matcher: '*' }],
  // What a PostCompact hook prints never reaches the model, but what this one prints does.
  ['PostCompact', { event: 'SessionStart', matcher: 'compact' }],
]);

export const slotOf = ({ event: key, filter }: DeclaredSlot): Slot => {
  const matcher = filter?.what ?? '*';
  const event = key === 'onTool' && filter?.when === 'after' ? 'PostToolUse' : EVENT_OF_KEY[key];
  const moment = key === 'onBoot' && BOOT_MOMENTS.get(matcher);
  return moment || { event, matcher: EVENTS[event].matchedOn ? matcher : '*' };
};

/** This is the inverse of `slotOf`, in rhachet's words where it has them. */
export const declarationAt = ({ event, matcher: what }: Slot): DeclaredSlot => {
  const { key, matchedOn } = EVENTS[event];
  if (event === 'PostToolUse') return { event: key, filter: { what, when: 'after' } };
  if (event === 'PreCompact' && what === '*') return { event: 'onBoot', filter: { what: event } };
  if (event === 'SessionStart' && what === 'compact') return { event: key, filter: { what: 'PostCompact' } };
  return matchedOn && what !== '*' ? { event: key, filter: { what } } : { event: key };
};

export const describeSlot = ({ event, matcher }: { event: string; matcher: string }): string =>
  matcher === '*' ? event : `${event} ${matcher}`;
