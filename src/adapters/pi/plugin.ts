import type { Verdict } from '../../domain/AgentCall';
import type { AgentEvent } from '../../domain/events';
import { type FireFromPlugin, replaceInPlace, textOf } from '../wire/plugins';
import type { Context, ExtensionApi, ToolCall } from './extensionApi';
import { wire } from './pi';

type Fire = (context: Context, event: AgentEvent, raw?: object) => Promise<Verdict>;

const tell = ({ hasUI, ui }: Context, message: string): void =>
  hasUI ? ui.notify(message, 'warning') : console.error(message);

const messageOf = (content: string, display = false): object => ({
  customType: 'rhachet-hooks',
  content,
  display,
});

const hookSession = (api: ExtensionApi, fire: Fire): void => {
  let bootMessages: object[] = [];
  const boot = async (context: Context, source: string): Promise<void> => {
    const { context: text } = await fire(context, 'SessionStart', { source });
    bootMessages = text ? [{ ...messageOf(text), role: 'custom', timestamp: Date.now() }] : [];
  };
  const triggerOf = (reason: string): string => (reason === 'manual' ? 'manual' : 'auto');

  api.on('session_start', ({ reason }, context) => {
    // pi reports `--continue` as a start-up too.
    const hasHistory = context.sessionManager.getEntries().some(({ type }) => type === 'message');
    const source = { new: 'clear', fork: 'fork' }[reason as string] ?? (hasHistory ? 'resume' : 'startup');
    return boot(context, source);
  });
  // The boot text joins each request, not the stored session, where every resume would leave another copy.
  api.on('context', ({ messages }) => ({ messages: [...bootMessages, ...messages] }));
  api.on('session_before_compact', async ({ reason, customInstructions = '' }, context) => {
    const raw = { trigger: triggerOf(reason), custom_instructions: customInstructions };
    const { block } = await fire(context, 'PreCompact', raw);
    if (block) tell(context, block);
    return block ? { cancel: true } : undefined;
  });
  api.on('session_compact', async ({ reason, compactionEntry: { summary } }, context) => {
    await fire(context, 'PostCompact', { trigger: triggerOf(reason), compact_summary: summary });
    await boot(context, 'compact');
  });
  api.on('session_shutdown', ({ reason }, context) =>
    fire(context, 'SessionEnd', { reason: reason === 'new' ? 'clear' : reason }),
  );
};

const hookTurns = (api: ExtensionApi, fire: Fire): void => {
  let answer: { text?: string; error?: string } = {};
  let isContinued = false;

  api.on('input', async ({ text, source, streamingBehavior }, context) => {
    // Another extension's message is no prompt of the user's.
    if (source === 'extension') return undefined;
    const verdict = await fire(context, 'UserPromptSubmit', { prompt: text });
    if (verdict.block) {
      tell(context, verdict.block);
      return { action: 'handled' };
    }
    if (verdict.context)
      api.sendMessage(messageOf(verdict.context), { deliverAs: streamingBehavior ?? 'nextTurn' });
    return undefined;
  });
  api.on('message_end', ({ message }) => {
    if (message.role === 'assistant') answer = { text: textOf(message.content), error: message.errorMessage };
  });
  api.on('agent_before_settle', async ({ outcome, entries }, context) => {
    if (outcome === 'error')
      await fire(context, 'StopFailure', { error: 'unknown', error_details: answer.error });
    if (outcome !== 'completed') return undefined;
    const raw = { last_assistant_message: answer.text, stop_hook_active: isContinued };
    const { block } = await fire(context, 'Stop', raw);
    if (!block) return undefined;
    isContinued = true;
    return { continue: true, entries: [...entries, { type: 'custom_message', ...messageOf(block, true) }] };
  });
  api.on('agent_settled', async ({ aborted }, context) => {
    isContinued = false;
    if (aborted) await fire(context, 'Interrupt');
  });
};

/** Tells why the call may not run, or null once the user has said yes. */
const askUser = async ({ hasUI, ui }: Context, question: string, call: ToolCall): Promise<string | null> => {
  if (!hasUI)
    return `${question}\nThis needs the user's approval, and nobody can be asked in a headless run.`;
  const subject = call.input.command ?? call.input.path ?? JSON.stringify(call.input);
  const isApproved = await ui.confirm(`Allow ${call.toolName}?`, `${subject}\n\n${question}`);
  return isApproved ? null : `The user said no to this call: ${question}`;
};

const hookTools = (api: ExtensionApi, fire: Fire): void => {
  const contextOfCall = new Map<string, string>();
  const rawOf = ({ toolName, toolCallId, input }: ToolCall): object => ({
    tool_name: toolName,
    tool_use_id: toolCallId,
    tool_input: input,
  });

  api.on('tool_call', async (call, context) => {
    const verdict = await fire(context, 'PreToolUse', rawOf(call));
    if (verdict.input) replaceInPlace(call.input, verdict.input);
    const reason = verdict.block ?? (verdict.ask && (await askUser(context, verdict.ask, call)));
    if (reason) return { block: true, reason };
    if (verdict.context) contextOfCall.set(call.toolCallId, verdict.context);
    return undefined;
  });
  api.on('tool_result', async (call, context) => {
    const { content, structuredContent, isError } = call;
    const verdict = await fire(context, 'PostToolUse', {
      ...rawOf(call),
      tool_response: structuredContent ?? textOf(content),
      tool_failed: isError,
    });
    const texts = [contextOfCall.get(call.toolCallId), verdict.context].filter(Boolean);
    contextOfCall.delete(call.toolCallId);
    if (texts.length === 0) return undefined;
    // pi drops the structured result unless it comes back with the new content.
    return { content: [...content, ...texts.map((text) => ({ type: 'text', text }))], structuredContent };
  });
};

/** pi calls an extension once for each session. */
export const createPlugin =
  (fireFromPlugin: FireFromPlugin) =>
  (api: ExtensionApi): void => {
    const fire: Fire = async (context, event, fields) => {
      const { cwd, model, sessionManager: session } = context;
      const known = { session_id: session.getSessionId(), transcript_path: session.getSessionFile() };
      const raw = { ...known, model: model?.id, ...fields };
      const verdict = await fireFromPlugin({ agent: wire, event, raw, cwd });
      if (verdict.warning) tell(context, verdict.warning);
      return verdict;
    };
    for (const hook of [hookSession, hookTurns, hookTools]) hook(api, fire);
  };
