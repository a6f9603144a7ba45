import type { BrainWire } from '../../domain/BrainWire';
import { defineAgent } from '../defineAgent';
import { createDecoder } from '../wire/decoder';
import { jsonReply } from '../wire/replies';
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
    // a turn that the user ended must not be continued
    reshape: (raw) =>
      raw.status === 'aborted'
        ? null
        : {
            session_id: raw.conversation_id ?? raw.session_id,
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
  encode: ({ event, verdict }) => {
    const { block, warning } = verdict;
    if (event === 'Stop') return jsonReply({ followup_message: block }, verdict);
    if (event === 'UserPromptSubmit')
      return jsonReply({ continue: !block, user_message: block ?? warning }, verdict);
    // not exit 2, which PowerShell turns into 1; and never `allow`, as a hook that is silent grants nothing
    if (block) return jsonReply({ permission: 'deny', user_message: block, agent_message: block }, verdict);
    return jsonReply(event === 'PreToolUse' ? {} : { additional_context: verdict.context }, verdict);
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
  },
  blockableEvents: ['UserPromptSubmit', 'PreToolUse', 'Stop'],
  contextEvents: ['SessionStart', 'PostToolUse'],
  mcp: true,
  compaction: false,
  readsClaudeSettings: { variable: 'CURSOR_PROJECT_DIR' },
  tools,
  wire,
});
