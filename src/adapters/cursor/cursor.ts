import type { BrainWire } from '../../domain/BrainWire';
import { EVENTS } from '../../domain/events';
import { AFTER_THE_TOOL, defineAgent } from '../defineAgent';
import { createDecoder, FAILS_AFTER_TOOL, inPowerShell } from '../wire/decoder';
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
  // its one tool for both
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

/** results, and the input of an MCP tool, come as JSON inside a string */
const parseNested = (value: unknown): unknown => {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return value;
  }
};

const wire: BrainWire = {
  decode: createDecoder({
    tools,
    raisedAt: FAILS_AFTER_TOOL,
    windowsShell: inPowerShell,
    // a turn that the user ended must not be continued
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
    // it does not name the server
    mcpNameOf: (name) =>
      name.startsWith('MCP:') ? mcpToolName({ server: '', method: name.slice(4) }) : undefined,
    readShellResult: (response) => {
      const { exitCode, stdout, stderr } = asRecord(response);
      return { exitCode: asNumber(exitCode), stdout: asText(stdout), stderr: asText(stderr) };
    },
  }),
  encode: ({ event, verdict, failsClosed }) => {
    const { block, warning, context, allow, input } = verdict;
    if (EVENTS[event].blocks === 'ending') return jsonReply({ followup_message: block }, verdict);
    const reply = block && !losesExitCode() ? refusal : jsonReply;
    if (event === 'UserPromptSubmit')
      return reply({ continue: !block, user_message: block ?? warning }, verdict);
    if (block) return reply({ permission: 'deny', user_message: block, agent_message: block }, verdict);
    if (event !== 'PreToolUse') return reply({ additional_context: context }, verdict);
    // a hook that is silent grants nothing, but under `failClosed` Cursor takes silence for a failure
    return reply(
      { permission: allow || input || failsClosed ? 'allow' : null, updated_input: input },
      verdict,
    );
  },
};

export const cursor = defineAgent({
  id: 'cursor',
  name: 'Cursor',
  aliases: ['cursor-agent'],
  versionTried: null,
  trust: 'trust the workspace',
  nativeEvents: {
    SessionStart: 'sessionStart',
    UserPromptSubmit: 'beforeSubmitPrompt',
    PreToolUse: 'preToolUse',
    PostToolUse: 'postToolUse',
    PostToolUseFailure: 'postToolUseFailure',
    PreCompact: 'preCompact',
    Stop: 'stop',
    SessionEnd: 'sessionEnd',
    SubagentStart: 'subagentStart',
    SubagentStop: 'subagentStop',
  },
  raisedAt: FAILS_AFTER_TOOL,
  // not `ask`, which it accepts before a tool but does not enforce
  answers: ['allow', 'rewrite'],
  lateContext: AFTER_THE_TOOL,
  blockableEvents: ['UserPromptSubmit', 'PreToolUse', 'Stop', 'SubagentStop'],
  contextEvents: ['SessionStart', 'PostToolUse'],
  mcp: true,
  compaction: false,
  readsClaudeSettings: { variable: 'CURSOR_PROJECT_DIR' },
  tools,
  wire,
});
