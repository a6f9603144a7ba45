import { resolve } from 'node:path';
import { asRecord, asText } from '../../adapters/wire/tools';
import type { AgentCall } from '../../domain/AgentCall';
import type { HookEvent, HookEventOf, HookEventType } from '../../domain/HookEvent';
import type { Firing } from '../Firing';
import { eventTypesOf, pathOf } from './eventTypesOf';

type Fields = { [T in HookEventType]: Omit<HookEventOf<T>, 'type' | 'timestamp' | 'metadata'> };

const withoutAbsent = <T extends object>(fields: T): T =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;

// Any other key of a search may make it print more than the lines that match.
const PLAIN_SEARCH_KEY = /^(?:pattern|path|glob|include|type|output_mode|head_limit|-n|-i)$/;

/** Gives the lines of a file that a call of the search tool picks. */
const searchOf = ({ payload: { tool_name: tool, tool_input: input = {} } }: AgentCall): object | undefined =>
  tool === 'Grep' &&
  typeof input.pattern === 'string' &&
  Object.keys(input).every((key) => PLAIN_SEARCH_KEY.test(key))
    ? { pattern: input.pattern, ignoresCase: true }
    : undefined;

const fieldsOf = (call: AgentCall, tool: string): Fields => {
  const { payload, facts } = call;
  const { cwd, tool_name: toolName = '', tool_input: input = {} } = payload;
  const { duration, exitCode, stdout, stderr, version, model, tokens } = facts;
  const text = (value: unknown): string => asText(value) ?? '';
  const path = resolve(cwd, text(pathOf(call)));
  const edits = Array.isArray(input.edits) ? input.edits.map(asRecord) : [input];
  const [, server, method = ''] = /^mcp__(.*?)__(.*)$/s.exec(toolName) ?? [];
  const mcp = { server: server || undefined, method, params: input };
  const output = payload.tool_response ?? payload.error;
  return {
    'session:start': { tool, version, workingDirectory: cwd },
    'prompt:submit': { prompt: text(payload.prompt) },
    'tool:before': { toolName, input },
    'file:read': { path },
    'file:write': { path, content: text(input.content) },
    'file:edit': {
      path,
      oldContent: edits.map((edit) => text(edit.old_string)).join('\n'),
      newContent: edits.map((edit) => text(edit.new_string ?? edit.new_source)).join('\n'),
    },
    'file:delete': { path },
    'shell:before': { command: text(input.command), cwd },
    'mcp:before': mcp,
    'session:end': { tool, duration },
    'prompt:response': {
      response: asText(payload.last_assistant_message),
      model,
      tokens: tokens && withoutAbsent(tokens),
    },
    'tool:after': { toolName, input, output, duration },
    'shell:after': { command: text(input.command), cwd, exitCode, stdout, stderr, duration },
    'mcp:after': { ...mcp, result: output, duration },
    notification: { message: text(payload.message) },
  };
};

/** Turns a call into the events that handlers see. A field that the agent does not give is absent. */
export const toHookEvents = ({ firing, call }: { firing: Firing; call: AgentCall }): HookEvent[] => {
  const { agent, root, raw, isLive } = firing;
  const fields = fieldsOf(call, agent.id);
  const { session_id: sessionId, source } = call.payload;
  const { deleted, failed, shell } = call.facts;
  const metadata = withoutAbsent({
    brain: agent.id,
    projectRoot: root,
    sessionId,
    source,
    deleted,
    failed,
    shell,
    // Other agents' search tools may print the lines around a match unasked.
    search: agent.id === 'claudecode' ? searchOf(call) : undefined,
    isLive,
    raw,
  });
  return eventTypesOf(call).map(
    (type) => ({ type, timestamp: Date.now(), metadata, ...withoutAbsent(fields[type]) }) as HookEvent,
  );
};
