// The part of OpenCode 2's plugin API that we use, as @opencode/plugin 2.5 types it.
import type { InSession } from './pluginApi';

interface TextPart {
  type: string;
  text?: string;
}

export interface ToolCall extends InSession {
  id: string;
  tool: string;
  input: unknown;
}

export interface EndedToolCall extends ToolCall {
  result?: { content?: TextPart[] | string; output?: unknown; metadata?: object };
  error?: { message: string; error?: { _tag?: string } };
}

export interface Evaluation {
  source?: { id: string };
  effect: 'allow' | 'ask' | 'deny';
  message?: string;
}

interface ModelRequest extends InSession {
  system: TextPart[];
}

export interface ServerEvent {
  type: string;
  data?: Partial<InSession> & { error?: { message?: string } };
}

type Hook<Inputs> = <Name extends keyof Inputs>(
  name: Name,
  callback: (input: Inputs[Name]) => Promise<void>,
) => Promise<unknown>;

export interface SetupContext {
  app: { version: string };
  location: { directory: string };
  event: { subscribe(options: { signal: AbortSignal }): AsyncIterable<ServerEvent> };
  mcp: { list(): Promise<{ data: { name: string }[] }> };
  permission: { hook: Hook<{ evaluate: Evaluation }> };
  tool: { hook: Hook<{ 'execute.before': ToolCall; 'execute.after': EndedToolCall }> };
  session: {
    get(request: InSession): Promise<{ parentID?: string; agent?: string }>;
    /** Gives the messages since the last compaction. */
    context(request: InSession): Promise<{ type: string; model?: { id: string }; content?: TextPart[] }[]>;
    synthetic(request: InSession & { text: string; resume?: boolean }): Promise<unknown>;
    hook: Hook<{
      prompt: InSession & { prompt: { text: string } };
      context: ModelRequest;
      compaction: ModelRequest;
      'experimental.idle': InSession;
    }>;
  };
}
