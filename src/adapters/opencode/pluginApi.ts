// The part of OpenCode's plugin API that we use, as @opencode-ai/plugin 1.19 types it.
import type { Verdict } from '../../domain/AgentCall';
import type { AgentEvent } from '../../domain/events';

export interface PluginContext {
  directory: string;
  client: {
    session: {
      get(request: { path: { id: string } }): Promise<{ data?: { parentID?: string } }>;
      prompt(request: { path: { id: string }; body: object }): Promise<{ error?: unknown }>;
    };
    tui: { showToast(request: { body: { message: string; variant: string } }): Promise<unknown> };
    postSessionIdPermissionsPermissionId(request: {
      path: { id: string; permissionID: string };
      body: { response: 'once' | 'reject' };
    }): Promise<unknown>;
  };
}

export interface InSession {
  sessionID: string;
}

export interface ChatMessage {
  message: { id: string; agent?: string; model?: { modelID?: string } };
  parts: { id?: string; synthetic?: boolean; [key: string]: unknown }[];
}

export interface ToolResult {
  output?: string;
  /** An MCP tool has this in place of `output`. */
  content?: unknown[];
  /** A `task` names its subagent's session. */
  metadata?: { sessionId?: string };
}

/** OpenCode does not wait for a plugin to handle one of these. */
export interface BusEvent {
  type: string;
  properties?: {
    id?: string;
    sessionID?: string;
    info?: { id: string; parentID?: string; version?: string };
    error?: { name?: string; data?: { message?: string } };
    part?: { callID?: string; state?: { status?: string; error?: string } };
    /** The call that a permission is asked for. */
    tool?: { callID: string };
    /** The user's answer to such a question. */
    reply?: string;
    requestID?: string;
  };
}

/** Runs the hooks of one event. */
export type Fire = (event: AgentEvent, raw: Record<string, unknown>) => Promise<Verdict>;
