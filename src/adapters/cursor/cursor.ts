import type { Dialect } from '../../domain/Dialect';
import { EVENTS } from '../../domain/events';
import type { AgentSpec } from '../defineAgent';
import { asList, runtimeTable } from '../shared/runtimeTable';
import { inPowerShell } from '../wire/decoder';
import { CONTEXT_WITH_RESULT, defineWire } from '../wire/defineWire';
import { jsonReply, losesExitCode, refusal } from '../wire/replies';
import {
  asNumber,
  asRecord,
  asText,
  deletionOf,
  mcpToolName,
  patchTool,
  shellTool,
  type ToolMap,
  tool,
} from '../wire/tools';

const KEYS = { path: 'file_path', contents: 'content' };

const tools: ToolMap = {
  Shell: shellTool('working_directory', 'cwd'),
  Read: tool('Read', KEYS),
  // Cursor reports both a write and an edit under this name.
  Write: {
    names: ['Write', 'Edit'],
    translate: (input) => tool('old_string' in asRecord(input) ? 'Edit' : 'Write', KEYS).translate(input),
  },
  StrReplace: tool('Edit', KEYS),
  ApplyPatch: patchTool,
  Delete: {
    names: ['Edit'],
    translate: (input) => [deletionOf(asRecord(input).file_path ?? asRecord(input).path)],
  },
  Grep: tool('Grep'),
  Task: tool('Agent'),
  Subagent: tool('Agent'),
};

/** Results, and the input of an MCP tool, come as JSON inside a string. */
const parseNested = (value: unknown): unknown => {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return value;
  }
};

export const wire = defineWire({
  id: 'cursor',
  name: 'Cursor',
  events: {
    SessionStart: { name: 'sessionStart', context: true },
    UserPromptSubmit: { name: 'beforeSubmitPrompt', blocks: true },
    PreToolUse: { name: 'preToolUse', blocks: true, late: CONTEXT_WITH_RESULT },
    PostToolUse: { name: 'postToolUse', context: true },
    PostToolUseFailure: { name: 'postToolUseFailure', through: 'PostToolUse' },
    PreCompact: { name: 'preCompact' },
    Stop: { name: 'stop', blocks: true },
    SessionEnd: { name: 'sessionEnd' },
    SubagentStart: { name: 'subagentStart' },
    SubagentStop: { name: 'subagentStop', blocks: true },
  },
  // Cursor accepts `ask` before a tool, but does not enforce it.
  answers: ['allow', 'rewrite'],
  compaction: false,
  tools,
  windowsShell: inPowerShell,
  // A turn that the user ended must not be continued.
  reshape: (raw) =>
    raw.status === 'aborted'
      ? null
      : {
          session_id: raw.conversation_id ?? raw.session_id,
          agent_id: raw.subagent_id,
          agent_type: raw.subagent_type,
          reason: raw.reason === 'user_close' ? 'prompt_input_exit' : raw.reason,
          agent_version: raw.cursor_version,
          source: raw.hook_event_name === 'sessionStart' ? 'startup' : undefined,
          stop_hook_active: typeof raw.loop_count === 'number' ? raw.loop_count > 0 : undefined,
          tool_input: parseNested(raw.tool_input),
          tool_response: parseNested(raw.tool_output),
          error: raw.error_message,
          duration_ms: raw.duration ?? raw.duration_ms,
        },
  // Cursor does not name the server.
  mcpNameOf: (name) =>
    name.startsWith('MCP:') ? mcpToolName({ server: '', method: name.slice(4) }) : undefined,
  readShellResult: (response) => {
    const { exitCode, stdout, stderr } = asRecord(response);
    return { exitCode: asNumber(exitCode), stdout: asText(stdout), stderr: asText(stderr) };
  },
  encode: ({ event, verdict, failsClosed }) => {
    const { block, warning, context, allow, input } = verdict;
    if (EVENTS[event].blocks === 'ending') return jsonReply({ followup_message: block }, verdict);
    const reply = block && !losesExitCode() ? refusal : jsonReply;
    if (event === 'UserPromptSubmit')
      return reply({ continue: !block, user_message: block ?? warning }, verdict);
    if (block) return reply({ permission: 'deny', user_message: block, agent_message: block }, verdict);
    if (event !== 'PreToolUse') return reply({ additional_context: context }, verdict);
    // A hook that is silent grants nothing, but under `failClosed` Cursor takes silence for a failure.
    return reply(
      { permission: allow || input || failsClosed ? 'allow' : null, updated_input: input },
      verdict,
    );
  },
});

// These are taken from Cursor's documentation. Each event has its tool's keys at the top.
const OWN_FIELDS: Record<string, string> = {
  beforeShellExecution: 'command',
  afterShellExecution: 'command output',
  beforeReadFile: 'file_path content attachments',
  afterFileEdit: 'file_path edits',
};

const dialectAt = (event: string): Dialect | undefined => {
  const sends = OWN_FIELDS[event];
  if (!sends && !/^((pre|post)ToolUse|stop)$/.test(event)) return undefined;
  return {
    sends,
    renames: { tool_response: 'tool_output' },
    toolKeys: { Shell: 'command', Read: 'file_path path' },
    sendsAbsolutePaths: sends !== undefined,
    ...(event === 'stop' ? { followUp: 'followup_message' } : { isInputOnly: true }),
    hearsPlainText: false,
    refusingStatus: 'two',
    reasonFrom: 'either',
    denials: ['permission=deny'],
    contexts: ['additional_context'],
  };
};

export const describe = (): AgentSpec => ({
  aliases: ['cursor-agent'],
  program: 'cursor-agent',
  versionTried: null,
  trust: 'trust the workspace',
  files: [
    { path: '~/.cursor/hooks.json', shape: 'flat', allowsComments: true },
    { path: '.cursor/hooks.json', isHome: true, shape: 'flat', allowsComments: true },
  ],
  otherEvents: 'beforeTabFileRead afterTabFileEdit afterAgentResponse afterAgentThought workspaceOpen'.split(
    ' ',
  ),
  eventAliases: {
    beforeShellExecution: 'PreToolUse',
    beforeMCPExecution: 'PreToolUse',
    beforeReadFile: 'PreToolUse',
    afterShellExecution: 'PostToolUse',
    afterMCPExecution: 'PostToolUse',
    afterFileEdit: 'PostToolUse',
  },
  rootVariables: ['CURSOR_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],
  timeoutUnit: 'seconds',
  dialectAt,
  readsClaudeSettings: { variable: 'CURSOR_PROJECT_DIR' },
  config: runtimeTable({
    header: { version: 1 },
    matcherOf: asList,
    // Cursor allows five follow-ups in a whole conversation. We lift that, since the runtime allows only eight in a
    // row.
    entryOf: ({ command, seconds, event, failsClosed }) => ({
      command,
      timeout: seconds,
      ...(failsClosed && { failClosed: true }),
      ...(EVENTS[event].blocks === 'ending' && { loop_limit: null }),
    }),
  }),
});
