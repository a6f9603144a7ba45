import type { AgentEvent } from './events';
/** Claude Code would have put this on a command's stdin. The agent's other keys pass through. */
export interface ClaudePayload {
    hook_event_name: AgentEvent;
    session_id?: string;
    cwd: string;
    source?: string;
    prompt?: string;
    tool_name?: string;
    tool_input?: Record<string, unknown>;
    tool_response?: unknown;
    stop_hook_active?: boolean;
    last_assistant_message?: string;
    [key: string]: unknown;
}
/** The agent told this beyond Claude Code's payload. It is absent where the agent told nothing more. */
export interface CallFacts {
    /** The `Edit` stands for the deletion of the file. */
    deleted?: boolean;
    failed?: boolean;
    /** It is set where a command is not for a POSIX shell. */
    shell?: 'powershell' | 'cmd';
    exitCode?: number;
    stdout?: string;
    stderr?: string;
    /** It is in milliseconds. */
    duration?: number;
    version?: string;
    model?: string;
    tokens?: {
        input?: number;
        output?: number;
    };
}
/** A call is one action. A native call that patches three files makes three. */
export interface AgentCall {
    payload: ClaudePayload;
    facts: CallFacts;
    /**
     * Puts a rewritten `tool_input` into the agent's own form. It is absent where that cannot be done, as for
     * one file of a patch.
     */
    asNativeInput?(input: Record<string, unknown>): Record<string, unknown>;
}
/** A verdict merges what all the hooks of one native call said. */
export interface Verdict {
    /** It says why the action is refused or, at `Stop`, why the agent must go on. */
    block: string | null;
    /** The model reads this text. */
    context: string | null;
    /** The user sees this text. */
    warning: string | null;
    /** It says why the user should be asked first. */
    ask?: string;
    /** The action needs no approval. */
    allow?: true;
    /** This is the tool's rewritten input, in the agent's own form. */
    input?: Record<string, unknown>;
}
export interface Reply {
    stdout: string;
    stderr: string;
    exitCode: number;
}
