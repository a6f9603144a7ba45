import { replaceInPlace } from '../wire/plugins';
import type { BusEvent, Fire, InSession, PluginContext, ToolResult } from './pluginApi';
import type { Sessions } from './sessions';

type CallInput = InSession & { callID: string; tool: string };

/** A call that the hooks have let through, until it ends. */
interface OpenCall {
  raw: { input: CallInput };
  context: string | null;
  isAllowed?: boolean;
  /** The id of the question that OpenCode has put to the user. */
  request?: string;
}

export interface ToolCalls {
  before(input: CallInput, output: { args: Record<string, unknown> }): Promise<void>;
  after(input: CallInput, output?: ToolResult): Promise<void>;
  onBusEvent(event: BusEvent): void;
}

const appendToResult = (result: ToolResult, text: string): void => {
  if (Array.isArray(result.content)) result.content.push({ type: 'text', text });
  else result.output = `${result.output ?? ''}\n\n${text}`;
};

/** Follows each tool call from its hook, through any question to the user, to its result or its error. */
export const createToolCalls = (input: {
  client: PluginContext['client'];
  sessions: Sessions;
  fire: Fire;
  tell: (message: string) => void;
}): ToolCalls => {
  const { client, sessions, fire, tell } = input;
  const calls = new Map<string | undefined, OpenCall>();

  /** OpenCode's `permission.ask` hook never fires, so the plugin answers the question as the UI would. */
  const answerRequest = async ({ raw, isAllowed }: OpenCall, permissionID: string): Promise<unknown> => {
    const path = { id: raw.input.sessionID, permissionID };
    const reply = (response: 'once' | 'reject'): Promise<unknown> =>
      client.postSessionIdPermissionsPermissionId({ path, body: { response } });
    if (isAllowed) return reply('once');
    const { block, allow } = await fire('PermissionRequest', raw);
    if (block) tell(block);
    if (block || allow) return reply(block ? 'reject' : 'once');
    const message = `The agent needs your permission to use ${raw.input.tool}`;
    return fire('Notification', { ...raw, notification_type: 'permission_prompt', message });
  };

  return {
    before: async (call, output) => {
      const known = await sessions.rawOf(sessions.get(call.sessionID));
      const verdict = await fire('PreToolUse', { ...known, input: call, output });
      if (verdict.block) throw new Error(verdict.block);
      const { args } = output;
      if (verdict.input) replaceInPlace(args, verdict.input);
      const raw = { ...known, input: { ...call, args } };
      calls.set(call.callID, { raw, context: verdict.context, isAllowed: verdict.allow });
    },

    after: async (call, output) => {
      const earlier = calls.get(call.callID)?.context;
      calls.delete(call.callID);
      const subagent =
        call.tool === 'task' && output?.metadata?.sessionId && sessions.get(output.metadata.sessionId);
      // The result holds what the subagent said before its stop hooks sent it back.
      const lastAnswer = subagent && (await subagent.stopping) && subagent.lastAnswer;
      const known = await sessions.rawOf(sessions.get(call.sessionID));
      const { context } = await fire('PostToolUse', { ...known, input: call, output });
      for (const text of [lastAnswer, earlier, context]) if (text && output) appendToResult(output, text);
    },

    onBusEvent: ({ type, properties: { id, tool, part, reply, requestID } = {} }) => {
      // A call that was not approved has not failed.
      if (type === 'permission.replied' && reply === 'reject')
        for (const [callID, { request }] of calls) if (request === requestID) calls.delete(callID);
      const call = calls.get(tool?.callID ?? part?.callID);
      if (!call) return;
      if (type === 'permission.asked' && id) {
        call.request = id;
        sessions.track(answerRequest(call, id));
      }
      // A tool that throws raises no after-hook.
      if (type !== 'message.part.updated' || part?.state?.status !== 'error') return;
      calls.delete(part.callID);
      const failure = fire('PostToolUseFailure', { ...call.raw, error: part.state.error });
      const { notes } = sessions.get(call.raw.input.sessionID);
      notes.push(Promise.resolve(call.context), sessions.track(failure.then(({ context }) => context)));
    },
  };
};
