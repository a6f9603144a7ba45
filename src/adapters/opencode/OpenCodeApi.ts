/** the part of OpenCode's plugin API that we use, as @opencode-ai/plugin 1.19 types it */
export interface PluginContext {
  directory: string;
  client: {
    session: {
      get(request: { path: { id: string } }): Promise<{ data?: { parentID?: string } }>;
      prompt(request: { path: { id: string }; body: object }): Promise<unknown>;
    };
    tui: { showToast(request: { body: { message: string; variant: string } }): Promise<unknown> };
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
  /** in place of `output`, for an MCP tool */
  content?: unknown[];
}

export interface BusEvent {
  type: string;
  properties: {
    sessionID?: string;
    info?: { id: string; parentID?: string; version?: string };
    error?: { name?: string };
  };
}
