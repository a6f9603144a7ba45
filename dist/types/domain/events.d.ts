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
declare const TABLE: {
    readonly SessionStart: {
        readonly timeout: 600;
        readonly blocks: null;
        readonly failsClosed: false;
        readonly key: 'onBoot';
        readonly matchedOn: 'source';
        readonly values: readonly ["startup", "resume", "clear", "compact", "fork"];
        readonly stdoutIsContext: true;
        readonly raises: readonly ["session:start"];
    };
    readonly UserPromptSubmit: {
        readonly matchedOn: null;
        readonly blocks: 'action';
        readonly failsClosed: true;
        readonly key: 'onTalk';
        readonly sends: 'prompt';
        readonly timeout: 30;
        readonly stdoutIsContext: true;
        readonly raises: readonly ["prompt:submit"];
    };
    readonly PreToolUse: {
        readonly timeout: 600;
        readonly stdoutIsContext: false;
        readonly matchedOn: 'tool_name';
        readonly blocks: 'action';
        readonly failsClosed: true;
        readonly key: 'onTool';
        readonly raises: readonly ["tool:before", "file:read", "file:write", "file:edit", "file:delete", "shell:before", "mcp:before"];
    };
    readonly PostToolUse: {
        readonly timeout: 600;
        readonly blocks: null;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly matchedOn: 'tool_name';
        readonly key: 'onTool';
        readonly sends: 'tool_response';
        readonly raises: readonly ["tool:after", "shell:after", "mcp:after"];
    };
    readonly PostToolUseFailure: {
        readonly timeout: 600;
        readonly blocks: null;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly matchedOn: 'tool_name';
        readonly key: 'onPostToolUseFailure';
        readonly sends: 'error';
        readonly raises: readonly ["tool:after", "shell:after", "mcp:after"];
    };
    readonly PreCompact: {
        readonly timeout: 600;
        readonly failsClosed: false;
        readonly raises: readonly [];
        readonly matchedOn: 'trigger';
        readonly values: readonly ['manual', 'auto'];
        readonly key: 'onPreCompact';
        readonly sends: 'custom_instructions';
        readonly blocks: 'action';
        readonly stdoutIsContext: true;
    };
    readonly Stop: {
        readonly matchedOn: null;
        readonly timeout: 600;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly key: 'onStop';
        readonly sends: 'stop_hook_active last_assistant_message';
        readonly blocks: 'ending';
        readonly raises: readonly ["prompt:response"];
    };
    readonly SessionEnd: {
        readonly blocks: null;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly key: 'onSessionEnd';
        readonly matchedOn: 'reason';
        readonly values: readonly ["clear", "resume", "logout", "prompt_input_exit", "other"];
        readonly timeout: 1.5;
        readonly raises: readonly ["session:end"];
    };
    readonly Notification: {
        readonly timeout: 600;
        readonly blocks: null;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly key: 'onNotification';
        readonly sends: 'message title';
        readonly matchedOn: 'notification_type';
        readonly raises: readonly ["notification"];
    };
    readonly PermissionRequest: {
        readonly timeout: 600;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly matchedOn: 'tool_name';
        readonly blocks: 'action';
        readonly failsClosed: true;
        readonly key: 'onPermissionRequest';
    };
    readonly PermissionDenied: {
        readonly timeout: 600;
        readonly blocks: null;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly matchedOn: 'tool_name';
        readonly key: 'onPermissionDenied';
    };
    readonly SubagentStart: {
        readonly timeout: 600;
        readonly blocks: null;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly key: 'onSubagentStart';
        readonly sends: 'agent_id';
        readonly matchedOn: 'agent_type';
    };
    readonly SubagentStop: {
        readonly timeout: 600;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly key: 'onSubagentStop';
        readonly sends: 'agent_id stop_hook_active last_assistant_message';
        readonly matchedOn: 'agent_type';
        readonly blocks: 'ending';
    };
    readonly PostCompact: {
        readonly timeout: 600;
        readonly blocks: null;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly matchedOn: 'trigger';
        readonly values: readonly ['manual', 'auto'];
        readonly key: 'onPostCompact';
        readonly sends: 'compact_summary';
    };
    readonly PostToolBatch: {
        readonly matchedOn: null;
        readonly timeout: 600;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly key: 'onPostToolBatch';
        readonly blocks: 'action';
    };
    readonly PreSkillShellCommand: {
        readonly timeout: 600;
        readonly stdoutIsContext: false;
        readonly matchedOn: 'tool_name';
        readonly blocks: 'action';
        readonly failsClosed: true;
        readonly key: 'onPreSkillShellCommand';
        readonly raises: readonly ["tool:before", "shell:before"];
    };
    readonly UserPromptExpansion: {
        readonly timeout: 600;
        readonly raises: readonly [];
        readonly blocks: 'action';
        readonly failsClosed: true;
        readonly key: 'onUserPromptExpansion';
        readonly sends: 'prompt';
        readonly matchedOn: 'command_name';
        readonly stdoutIsContext: true;
    };
    readonly StopFailure: {
        readonly timeout: 600;
        readonly blocks: null;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly key: 'onStopFailure';
        readonly matchedOn: 'error';
    };
    readonly Interrupt: {
        readonly timeout: 600;
        readonly blocks: null;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly key: 'onInterrupt';
        readonly matchedOn: 'source';
    };
    readonly Setup: {
        readonly timeout: 600;
        readonly blocks: null;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly key: 'onSetup';
        readonly matchedOn: 'trigger';
        readonly values: readonly ["init", "maintenance"];
    };
    readonly PreModelSwitch: {
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly key: 'onPreModelSwitch';
        readonly matchedOn: 'to_model';
        readonly timeout: 30;
        readonly blocks: 'action';
    };
    readonly PostModelSwitch: {
        readonly blocks: null;
        readonly failsClosed: false;
        readonly raises: readonly [];
        readonly key: 'onPostModelSwitch';
        readonly matchedOn: 'to_model';
        readonly timeout: 30;
        readonly stdoutIsContext: true;
    };
    readonly TeammateIdle: {
        readonly matchedOn: null;
        readonly timeout: 600;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly key: 'onTeammateIdle';
        readonly blocks: 'ending';
    };
    readonly TaskCreated: {
        readonly matchedOn: null;
        readonly timeout: 600;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly key: 'onTaskCreated';
        readonly sends: 'task_id task_subject';
        readonly blocks: 'action';
    };
    readonly TaskCompleted: {
        readonly matchedOn: null;
        readonly timeout: 600;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly key: 'onTaskCompleted';
        readonly sends: 'task_id task_subject';
        readonly blocks: 'ending';
    };
    readonly Elicitation: {
        readonly timeout: 600;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly key: 'onElicitation';
        readonly matchedOn: 'mcp_server_name';
        readonly blocks: 'action';
    };
    readonly ElicitationResult: {
        readonly timeout: 600;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly key: 'onElicitationResult';
        readonly matchedOn: 'mcp_server_name';
        readonly blocks: 'action';
    };
    readonly ConfigChange: {
        readonly timeout: 600;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly key: 'onConfigChange';
        readonly matchedOn: 'source';
        readonly values: readonly ["user_settings", "project_settings", "local_settings", "policy_settings", "skills"];
        readonly blocks: 'action';
    };
    readonly WorktreeCreate: {
        readonly matchedOn: null;
        readonly timeout: 600;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly key: 'onWorktreeCreate';
        readonly blocks: 'action';
    };
    readonly WorktreeRemove: {
        readonly matchedOn: null;
        readonly timeout: 600;
        readonly blocks: null;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly key: 'onWorktreeRemove';
    };
    readonly InstructionsLoaded: {
        readonly timeout: 600;
        readonly blocks: null;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly key: 'onInstructionsLoaded';
        readonly matchedOn: 'load_reason';
        readonly values: readonly ["session_start", "nested_traversal", "path_glob_match", "include", "compact"];
    };
    readonly CwdChanged: {
        readonly matchedOn: null;
        readonly timeout: 600;
        readonly blocks: null;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly key: 'onCwdChanged';
    };
    readonly FileChanged: {
        readonly timeout: 600;
        readonly blocks: null;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly key: 'onFileChanged';
        readonly matchedOn: 'file_path';
    };
    readonly DirectoryAdded: {
        readonly timeout: 600;
        readonly blocks: null;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly key: 'onDirectoryAdded';
        readonly matchedOn: 'source';
        readonly values: readonly ["slash_command", "register_repo_root"];
    };
    readonly MessageDisplay: {
        readonly matchedOn: null;
        readonly blocks: null;
        readonly failsClosed: false;
        readonly stdoutIsContext: false;
        readonly raises: readonly [];
        readonly key: 'onMessageDisplay';
        readonly timeout: 10;
    };
};
/** An event is a moment of an agent's work, in Claude Code's words. */
export type AgentEvent = keyof typeof TABLE;
/** Names a list under a role's `hooks.onBrain`. */
export type BrainHookEvent = (typeof TABLE)[AgentEvent]['key'];
export declare const EVENTS: Readonly<Record<AgentEvent, EventFacts>>;
export declare const AGENT_EVENTS: AgentEvent[];
export declare const isAgentEvent: (name: string) => name is AgentEvent;
export declare const BRAIN_HOOK_EVENTS: BrainHookEvent[];
/** Lists the events at which a handler of this type is called. */
export declare const eventsRaising: (type: HookEventType) => AgentEvent[];
/** A slot is where a command fires: an event and its matcher, which is `*` for all. */
export interface Slot {
    event: AgentEvent;
    matcher: string;
}
/** This is a slot as a role declares it. */
export interface DeclaredSlot {
    event: BrainHookEvent;
    filter?: {
        what: string;
        when?: 'before' | 'after';
    };
}
/** A filter on `onBoot` may hold one of rhachet's names for a moment in place of a matcher. */
export declare const BOOT_MOMENTS: ReadonlyMap<string, Slot>;
export declare const slotOf: ({ event: key, filter }: DeclaredSlot) => Slot;
/** This is the inverse of `slotOf`, in rhachet's words where it has them. */
export declare const declarationAt: ({ event, matcher: what }: Slot) => DeclaredSlot;
export declare const describeSlot: ({ event, matcher }: {
    event: string;
    matcher: string;
}) => string;
export {};
