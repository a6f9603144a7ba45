// The plugin hooks of version 2. They give their payloads the shape of version 1's, so one decoder reads both.
import type { Verdict } from '../../domain/AgentCall';
import type { AgentEvent } from '../../domain/events';
import { textOf } from '../wire/plugins';
import { asRecord, asText } from '../wire/tools';
import type { Fire } from './pluginApi';
import type { EndedToolCall, Evaluation, ServerEvent, SetupContext, ToolCall } from './version2Api';

interface Session {
  /** The session's keys of Claude Code's payload. A subagent works under its parent's id. */
  raw: { session_id: string; agent_id?: string; agent_type?: string };
  source: 'startup' | 'resume' | 'compact';
  /** The boot's verdict is kept, as OpenCode builds the system prompt for every request. */
  boot?: Promise<Verdict>;
  /** A stop hook has sent the agent back since the last prompt. */
  isContinued?: boolean;
}

type FireIn = (sessionID: string, event: AgentEvent, raw?: object) => Promise<Verdict>;

const hookTools = async ({ tool, permission, mcp }: SetupContext, fireIn: FireIn): Promise<void> => {
  const calls = new Map<string | undefined, { call: ToolCall; verdict: Verdict }>();
  const fireFor = async (call: ToolCall, event: AgentEvent, more?: object): Promise<Verdict> => {
    const input = { tool: call.tool, callID: call.id, args: call.input };
    const servers = (await mcp.list()).data.map(({ name }) => name);
    return fireIn(call.sessionID, event, { input, mcp_servers: servers, ...more });
  };

  await tool.hook('execute.before', async (call) => {
    const verdict = await fireFor(call, 'PreToolUse');
    if (verdict.block) throw new Error(verdict.block);
    if (verdict.input) call.input = JSON.parse(JSON.stringify(verdict.input));
    calls.set(call.id, { call, verdict });
  });

  await permission.hook('evaluate', async (evaluation: Evaluation) => {
    const open = calls.get(evaluation.source?.id);
    if (!open || evaluation.effect !== 'ask') return;
    const { block, allow } = open.verdict.allow
      ? open.verdict
      : await fireFor(open.call, 'PermissionRequest');
    if (block) Object.assign(evaluation, { effect: 'deny', message: block });
    else if (allow) evaluation.effect = 'allow';
    else {
      const message = `OpenCode needs your permission to use ${open.call.tool}`;
      await fireFor(open.call, 'Notification', { notification_type: 'permission_prompt', message });
    }
  });

  await tool.hook('execute.after', async (call: EndedToolCall) => {
    const { result, error } = call;
    const earlier = calls.get(call.id)?.verdict.context;
    calls.delete(call.id);
    // A call that was not approved has not failed.
    if (error?.error?._tag?.startsWith('Permission.')) return;
    const parts =
      typeof result?.content === 'string' ? [{ type: 'text', text: result.content }] : result?.content;
    const output = asText(asRecord(result?.output).output) ?? textOf(parts);
    const { context } = await (error
      ? fireFor(call, 'PostToolUseFailure', { error: error.message })
      : fireFor(call, 'PostToolUse', { output: { output, metadata: result?.metadata } }));
    const text = [earlier, context].filter(Boolean).join('\n\n');
    if (!text) return;
    if (error) error.message += `\n\n${text}`;
    else call.result = { ...result, content: [...(parts ?? []), { type: 'text', text }] };
  });
};

/** Registers every hook, and gives the function that OpenCode calls when it unloads the plugin. */
export const setUpHooks = async (context: SetupContext, fire: Fire): Promise<() => Promise<void>> => {
  const api = context.session;
  const sessions = new Map<string, Promise<Session>>();
  const load = async (sessionID: string): Promise<Session> => {
    const [{ parentID, agent }, messages] = await Promise.all([
      api.get({ sessionID }),
      api.context({ sessionID }),
    ]);
    return {
      raw: parentID
        ? { session_id: parentID, agent_id: sessionID, agent_type: agent }
        : { session_id: sessionID },
      source: messages.some(({ type }) => type === 'assistant') ? 'resume' : 'startup',
    };
  };
  const sessionOf = (id: string): Promise<Session> => {
    const session = sessions.get(id) ?? load(id);
    sessions.set(id, session);
    return session;
  };
  const fireIn: FireIn = async (id, event, raw) => {
    const verdict = await fire(event, {
      ...(await sessionOf(id)).raw,
      agent_version: context.app.version,
      ...raw,
    });
    // A plugin on the server cannot reach the UI, so this goes to the server's log. The model is told too.
    if (verdict.warning) console.error(verdict.warning);
    return verdict;
  };
  const bootContextOf = async (id: string): Promise<string | null> => {
    const session = await sessionOf(id);
    if (session.raw.agent_id) return null;
    session.boot ??= fireIn(id, 'SessionStart', { source: session.source });
    return (await session.boot).context;
  };

  await hookTools(context, fireIn);
  await api.hook('prompt', async ({ sessionID, prompt }) => {
    const session = await sessionOf(sessionID);
    await bootContextOf(sessionID);
    const event = session.raw.agent_id ? 'SubagentStart' : 'UserPromptSubmit';
    const { block, context: text } = await fireIn(sessionID, event, { output: { parts: [prompt] } });
    if (block) throw new Error(block);
    session.isContinued = false;
    if (text) await api.synthetic({ sessionID, text, resume: false });
  });
  await api.hook('context', async ({ sessionID, system }) => {
    const text = await bootContextOf(sessionID);
    if (text) system.push({ type: 'text', text });
  });
  await api.hook('compaction', async ({ sessionID, system }) => {
    const { context: text } = await fireIn(sessionID, 'PreCompact');
    if (text) system.push({ type: 'text', text });
  });
  await api.hook('experimental.idle', async ({ sessionID }) => {
    const session = await sessionOf(sessionID);
    const answer = (await api.context({ sessionID })).findLast(({ type }) => type === 'assistant');
    const { block } = await fireIn(sessionID, session.raw.agent_id ? 'SubagentStop' : 'Stop', {
      model: answer?.model?.id,
      last_assistant_message: textOf(answer?.content),
      stop_hook_active: Boolean(session.isContinued),
    });
    session.isContinued = Boolean(block);
    if (block) await api.synthetic({ sessionID, text: block });
  });

  const reports = new Set<Promise<unknown>>();
  const report = (...call: Parameters<FireIn>): void => {
    const work = fireIn(...call).finally(() => reports.delete(work));
    reports.add(work);
  };
  const onEvent = async ({ type, data: { sessionID = '', error } = {} }: ServerEvent): Promise<void> => {
    // The server also tells of other projects' sessions.
    const session = await sessions.get(sessionID);
    if (!session) return;
    if (type === 'session.compaction.ended') {
      Object.assign(session, { source: 'compact', boot: undefined });
      report(sessionID, 'PostCompact');
    }
    if (type === 'session.execution.interrupted') report(sessionID, 'Interrupt');
    if (type === 'session.execution.failed')
      report(sessionID, 'StopFailure', { error: 'unknown', error_details: error?.message });
  };
  const listening = new AbortController();
  const listen = async (): Promise<void> => {
    for await (const event of context.event.subscribe({ signal: listening.signal })) await onEvent(event);
  };
  // The stream ends in an error when the server stops.
  listen().catch(() => undefined);

  return async () => {
    listening.abort();
    await Promise.all(reports);
    for (const [id, session] of sessions) if ((await session).boot) await fireIn(id, 'SessionEnd');
  };
};
