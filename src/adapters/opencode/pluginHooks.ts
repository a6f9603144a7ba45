import type { BusEvent, ChatMessage, Fire, InSession, PluginContext } from './pluginApi';
import { createSessions } from './sessions';
import { createToolCalls } from './toolCalls';

/** The plugin hooks of version 1. Only flat keys fire, and a throw is how a hook refuses. */
export const createHooks = (context: PluginContext, fireEvent: Fire): object => {
  const { client } = context;
  const tell = (message: string): void => {
    client.tui.showToast({ body: { message, variant: 'warning' } }).catch(() => undefined);
    // A line on stderr would scribble over the terminal UI, which shows the toast instead.
    if (process.argv.includes('run') || !process.stderr.isTTY) console.error(message);
  };
  let mcpServers: string[] = [];
  const fire: Fire = async (event, raw) => {
    const verdict = await fireEvent(event, { ...raw, mcp_servers: mcpServers });
    if (verdict.warning) tell(verdict.warning);
    return verdict;
  };
  const sessions = createSessions(context, fire, tell);
  const toolCalls = createToolCalls({ client, sessions, fire, tell });
  const prompted = new Set<string>();

  return {
    config: async (config: { mcp?: object }) => {
      mcpServers = Object.keys(config.mcp ?? {});
    },
    event: async ({ event }: { event: BusEvent }) => {
      toolCalls.onBusEvent(event);
      sessions.onBusEvent(event);
    },
    dispose: sessions.end,

    'experimental.chat.system.transform': async (input: Partial<InSession>, output: { system: string[] }) => {
      // Kilo asks for a title under an id of its own, which is not a session to boot.
      if (!input.sessionID || !prompted.has(input.sessionID)) return;
      const session = sessions.get(input.sessionID);
      for (const text of await Promise.all([sessions.bootContextOf(session), ...session.notes.splice(0)]))
        if (text) output.system.push(text);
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
      prompted.add(session.id);
      // A prompt whose parts are all synthetic comes from a stop hook.
      if (parts.every(({ synthetic }) => synthetic)) return;
      session.agentType = message.agent;
      await sessions.bootContextOf(session);
      const event = (await session.parent) ? 'SubagentStart' : 'UserPromptSubmit';
      const verdict = await fire(event, { ...(await sessions.rawOf(session)), input, output });
      if (verdict.block) {
        // OpenCode shows a generic error in place of the one that is thrown.
        tell(verdict.block);
        throw new Error(verdict.block);
      }
      Object.assign(session, { turn: message, lastAnswer: undefined });
      const ids = { id: `${parts.at(-1)?.id}h`, sessionID: session.id, messageID: message.id };
      if (verdict.context) parts.push({ ...ids, type: 'text', text: verdict.context, synthetic: true });
    },

    'tool.execute.before': toolCalls.before,
    'tool.execute.after': toolCalls.after,
  };
};

// This lives on globalThis, as each plugin opens the runtime by itself.
const KEY = Symbol.for('rhachet-hooks/opencode-fork');
const shared = globalThis as { [KEY]?: { name?: string } };
shared[KEY] ??= {};

/**
 * A fork also loads the plugins of opencode.json. So OpenCode's plugin steps aside once the fork's has put its
 * name here.
 */
export const loadedFork = shared[KEY];
