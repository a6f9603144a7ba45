// The part of pi's extension API that we use, as @earendil-works/pi-coding-agent 1.11 types it.

export interface Context {
  cwd: string;
  hasUI: boolean;
  model?: { id: string };
  ui: {
    confirm(title: string, message: string): Promise<boolean>;
    notify(message: string, type: 'warning'): void;
  };
  sessionManager: {
    getSessionId(): string;
    getSessionFile(): string | undefined;
    getEntries(): { type: string }[];
  };
}

export interface Part {
  type: string;
  text?: string;
}

export interface ToolCall {
  toolName: string;
  toolCallId: string;
  input: Record<string, unknown>;
}

interface Compaction {
  reason: 'manual' | 'threshold' | 'overflow';
}

interface Events {
  session_start: { reason: 'startup' | 'reload' | 'new' | 'resume' | 'fork' };
  session_shutdown: { reason: 'quit' | 'reload' | 'new' | 'resume' | 'fork' };
  session_before_compact: Compaction & { customInstructions?: string };
  session_compact: Compaction & { compactionEntry: { summary: string } };
  input: { text: string; source: string; streamingBehavior?: 'steer' | 'followUp' };
  context: { messages: object[] };
  message_end: { message: { role: string; content: Part[]; errorMessage?: string } };
  tool_call: ToolCall;
  tool_result: ToolCall & { content: Part[]; structuredContent?: unknown; isError: boolean };
  agent_before_settle: { outcome: 'completed' | 'aborted' | 'error'; entries: object[] };
  agent_settled: { aborted: boolean };
}

export interface ExtensionApi {
  on<Name extends keyof Events>(
    name: Name,
    handler: (event: Events[Name], context: Context) => unknown,
  ): void;
  sendMessage(message: object, options: { deliverAs: 'steer' | 'followUp' | 'nextTurn' }): void;
}
