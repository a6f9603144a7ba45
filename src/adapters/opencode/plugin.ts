import type { Verdict } from '../../domain/BrainWire';
import type { AgentEvent } from '../../domain/events';

/** the part of OpenCode's plugin API that we use, as @opencode-ai/plugin 1.19 types it */
interface PluginContext {
  directory: string;
  client: {
    session: {
      get(request: { path: { id: string } }): Promise<{ data?: { parentID?: string } }>;
      prompt(request: { path: { id: string }; body: object }): Promise<unknown>;
    };
    tui: { showToast(request: { body: { message: string; variant: string } }): Promise<unknown> };
  };
}

interface InSession {
  sessionID: string;
}

interface ChatMessage {
  message: { id: string; agent?: string; model?: { modelID?: string } };
  parts: { id?: string; synthetic?: boolean; [key: string]: unknown }[];
}

interface ToolResult {
  output?: string;
  /** in place of `output`, for an MCP tool */
  content?: unknown[];
}

interface BusEvent {
  type: string;
  properties: {
    sessionID?: string;
    info?: { id: string; parentID?: string; version?: string };
    error?: { name?: string };
  };
}

type Fire = (event: AgentEvent, raw: Record<string, unknown>) => Promise<Verdict>;

interface Session {
  id: string;
  isSubagent: Promise<boolean>;
  source: 'startup' | 'resume' | 'compact';
  version?: string;
  /** kept, as OpenCode asks for the system prompt on every request */
  boot?: Promise<string | null>;
  /** the message that started the turn under way */
  turn?: ChatMessage['message'];
  lastAnswer?: string;
  isAborted?: boolean;
}

interface Sessions {
  get(id: string): Session;
  bootContextOf(session: Session): Promise<string | null>;
  onBusEvent(event: BusEvent): void;
  /** waits for the stop hooks, as `opencode run` exits right after, and then ends each session */
  end(): Promise<void>;
}

/** turns OpenCode's bus events, which it does not wait for, into a boot, a stop and an end for each main session */
const createSessions = ({ client }: PluginContext, fire: Fire): Sessions => {
  const sessions = new Map<string, Session>();
  const stops: Promise<unknown>[] = [];
  const rawOf = (session: Session): Record<string, unknown> => ({
    session_id: session.id,
    agent_version: session.version,
    last_assistant_message: session.lastAnswer,
  });

  const get = (id: string): Session => {
    const askForParent = (): Promise<boolean> =>
      client.session.get({ path: { id } }).then(
        ({ data }) => Boolean(data?.parentID),
        () => false,
      );
    const session = sessions.get(id) ?? { id, source: 'resume', isSubagent: askForParent() };
    sessions.set(id, session);
    return session;
  };

  const stop = async (session: Session, { agent, model }: ChatMessage['message']): Promise<void> => {
    for (let isActive = false; ; isActive = true) {
      const { block } = await fire('Stop', {
        ...rawOf(session),
        model: model?.modelID,
        stop_hook_active: isActive,
      });
      if (!block || session.turn) return;
      // a prompt in the same tick as the idle event makes no model request
      await new Promise((resolve) => setTimeout(resolve));
      const parts = [{ type: 'text', text: block, synthetic: true }];
      session.isAborted = false;
      await client.session.prompt({ path: { id: session.id }, body: { agent, model, parts } });
      if (session.isAborted) return;
    }
  };

  const onBusEvent = (event: BusEvent): void => {
    const { sessionID = '', info, error } = event.properties ?? {};
    if (event.type === 'session.created' && info)
      sessions.set(info.id, {
        id: info.id,
        source: 'startup',
        version: info.version,
        isSubagent: Promise.resolve(Boolean(info.parentID)),
      });
    const session = sessions.get(sessionID);
    if (!session) return;
    if (event.type === 'session.compacted') Object.assign(session, { source: 'compact', boot: undefined });
    // as in Claude Code, a turn that the user ends runs no stop hook
    if (event.type === 'session.error' && error?.name === 'MessageAbortedError')
      Object.assign(session, { turn: undefined, isAborted: true });
    // it goes idle more than once after a turn
    if (event.type !== 'session.idle' || !session.turn) return;
    const { turn } = session;
    session.turn = undefined;
    stops.push(stop(session, turn).catch(() => undefined));
  };

  return {
    get,
    onBusEvent,
    bootContextOf: async (session) => {
      if (await session.isSubagent) return null;
      session.boot ??= fire('SessionStart', { ...rawOf(session), source: session.source }).then(
        ({ context }) => context,
      );
      return session.boot;
    },
    end: async () => {
      while (stops.length > 0) await stops.shift();
      for (const session of sessions.values()) if (session.boot) await fire('SessionEnd', rawOf(session));
    },
  };
};

export type { PluginContext };

const appendToResult = (result: ToolResult, text: string): void => {
  if (Array.isArray(result.content)) result.content.push({ type: 'text', text });
  else result.output = `${result.output ?? ''}\n\n${text}`;
};

/** OpenCode's plugin hooks. Only flat keys fire, and a throw is how a hook refuses. */
export const createPlugin = (context: PluginContext, fireEvent: Fire): object => {
  const tell = (message: string): void => {
    context.client.tui.showToast({ body: { message, variant: 'warning' } }).catch(() => undefined);
    // stderr would scribble over the terminal UI, which shows the toast
    if (process.argv.includes('run') || !process.stderr.isTTY) console.error(message);
  };
  let mcpServers: string[] = [];
  const fire: Fire = async (event, raw) => {
    const verdict = await fireEvent(event, { ...raw, mcp_servers: mcpServers });
    if (verdict.warning) tell(verdict.warning);
    return verdict;
  };
  const sessions = createSessions(context, fire);
  const contextOfCall = new Map<string, string>();

  return {
    config: async (config: { mcp?: object }) => {
      // the longest first, as one server's name may start with another's
      mcpServers = Object.keys(config.mcp ?? {}).sort((a, b) => b.length - a.length);
    },
    event: async ({ event }: { event: BusEvent }) => sessions.onBusEvent(event),
    dispose: sessions.end,

    'experimental.chat.system.transform': async (input: Partial<InSession>, output: { system: string[] }) => {
      const boot = input.sessionID && (await sessions.bootContextOf(sessions.get(input.sessionID)));
      if (boot) output.system.push(boot);
    },
    'experimental.session.compacting': async (input: InSession, output: { context: string[] }) => {
      const verdict = await fire('PreCompact', { input });
      if (verdict.context) output.context.push(verdict.context);
    },
    'experimental.text.complete': async (input: InSession, output: { text: string }) => {
      sessions.get(input.sessionID).lastAnswer = output.text;
    },

    'chat.message': async (input: InSession, output: ChatMessage) => {
      const session = sessions.get(input.sessionID);
      const { message, parts } = output;
      // a stop hook's own prompt is all synthetic
      if ((await session.isSubagent) || parts.every(({ synthetic }) => synthetic)) return;
      await sessions.bootContextOf(session);
      const verdict = await fire('UserPromptSubmit', { input, output });
      if (verdict.block) {
        // OpenCode shows a generic error in place of the one that is thrown
        tell(verdict.block);
        throw new Error(verdict.block);
      }
      Object.assign(session, { turn: message, lastAnswer: undefined });
      const ids = { id: `${parts.at(-1)?.id}h`, sessionID: session.id, messageID: message.id };
      if (verdict.context) parts.push({ ...ids, type: 'text', text: verdict.context, synthetic: true });
    },

    'tool.execute.before': async (input: InSession & { callID: string }, output: object) => {
      const verdict = await fire('PreToolUse', { input, output });
      if (verdict.block) throw new Error(verdict.block);
      if (verdict.context) contextOfCall.set(input.callID, verdict.context);
    },
    'tool.execute.after': async (input: InSession & { callID: string }, output?: ToolResult) => {
      const verdict = await fire('PostToolUse', { input, output });
      for (const text of [contextOfCall.get(input.callID), verdict.context])
        if (text && output) appendToResult(output, text);
      contextOfCall.delete(input.callID);
    },
  };
};
