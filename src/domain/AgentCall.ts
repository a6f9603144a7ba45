import type { AgentEvent } from './events';

/** what Claude Code would have put on a command's stdin; the agent's other keys pass through */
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

/** what the agent told beyond Claude Code's payload; absent where it told nothing */
export interface CallFacts {
  /** the `Edit` stands for the deletion of the file */
  deleted?: boolean;
  failed?: boolean;
  /** where a command is not for a POSIX shell */
  shell?: 'powershell' | 'cmd';
  exitCode?: number;
  stdout?: string;
  stderr?: string;
  /** milliseconds */
  duration?: number;
  version?: string;
  model?: string;
  tokens?: { input?: number; output?: number };
}

/** one action; a native call that patches three files makes three */
export interface AgentCall {
  payload: ClaudePayload;
  facts: CallFacts;
  /** a rewritten `tool_input` in the agent's own form; absent where there is no way back, as from one file to a patch */
  asNativeInput?(input: Record<string, unknown>): Record<string, unknown>;
}

/** what all the hooks of one native call said, merged */
export interface Verdict {
  /** why the action is refused or, at `Stop`, why the agent must go on */
  block: string | null;
  /** text for the model */
  context: string | null;
  /** text for the user */
  warning: string | null;
  /** why the user should be asked first */
  ask?: string;
  /** the action needs no approval */
  allow?: true;
  /** the tool's rewritten input, in the agent's own form */
  input?: Record<string, unknown>;
}

export interface Reply {
  stdout: string;
  stderr: string;
  exitCode: number;
}
