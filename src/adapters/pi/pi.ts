import { defineAgent } from '../defineAgent';
import { createDecoder, FAILS_AFTER_TOOL } from '../wire/decoder';
import { encodeAsClaude } from '../wire/replies';
import {
  asNumber,
  asRecord,
  asText,
  inShell,
  shellTool,
  type ToolMap,
  type ToolSpec,
  tool,
} from '../wire/tools';
import { withPlainPath } from '../wire/withPlainPath';

/** it makes several replacements in one file, and each is an `Edit` */
const editTool: ToolSpec = {
  names: ['Edit'],
  translate: (input) => {
    const { path, edits } = asRecord(input);
    const replacements = Array.isArray(edits) && edits.length > 0 ? edits.map(asRecord) : [{}];
    return replacements.map(({ oldText, newText }: Record<string, unknown>) => ({
      tool: 'Edit',
      input: { file_path: path, old_string: oldText, new_string: newText },
      asNativeInput: ({ file_path, old_string, new_string }) => ({
        path: file_path,
        edits: [{ oldText: old_string, newText: new_string }],
      }),
    }));
  },
};

const tools: ToolMap = {
  bash: shellTool(),
  powershell: inShell('powershell', shellTool()),
  read: withPlainPath(tool('Read', { path: 'file_path' })),
  write: withPlainPath(tool('Write', { path: 'file_path' })),
  edit: withPlainPath(editTool),
  grep: withPlainPath(tool('Grep')),
  find: tool('Glob'),
};

export const pi = defineAgent({
  id: 'pi',
  name: 'pi',
  aliases: ['pi-coding-agent'],
  versionTried: '1.11.0',
  trust: 'trust the project, or pass --approve; start it at the project root',
  nativeEvents: {
    SessionStart: 'session_start',
    UserPromptSubmit: 'input',
    PreToolUse: 'tool_call',
    PostToolUse: 'tool_result',
    PreCompact: 'session_before_compact',
    PostCompact: 'session_compact',
    Stop: 'agent_before_settle',
    StopFailure: 'agent_before_settle:error',
    Interrupt: 'agent_settled',
    SessionEnd: 'session_shutdown',
  },
  raisedAt: FAILS_AFTER_TOOL,
  // it has no approvals to skip; the plugin asks in its UI, and refuses where there is none
  answers: ['ask', 'rewrite'],
  blockableEvents: ['UserPromptSubmit', 'PreToolUse', 'PreCompact', 'Stop'],
  contextEvents: ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'PostToolUseFailure'],
  mcp: true,
  compaction: true,
  tools,
  wire: {
    // the plugin gives Claude Code's keys, with pi's tools
    decode: createDecoder({
      tools,
      raisedAt: FAILS_AFTER_TOOL,
      readShellResult: (response) => {
        const { output, exit_code } = asRecord(response);
        return { stdout: asText(output), exitCode: asNumber(exit_code) };
      },
    }),
    // the plugin acts on a verdict itself; this form serves `run pi`, for debugging
    encode: encodeAsClaude,
  },
});
