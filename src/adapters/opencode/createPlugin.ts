import { createSessions, type Fire } from './createSessions';
import type { BusEvent, ChatMessage, InSession, PluginContext, ToolResult } from './OpenCodeApi';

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
