import { defineAgent } from '../defineAgent';
import { createDecoder } from '../wire/decoder';
import { geminiFamilyTools, readGeminiFamilyShellResult } from '../wire/geminiFamily';
import { encodeAsClaude } from '../wire/replies';
import { asRecord, mcpToolName, shellTool, type ToolMap, tool } from '../wire/tools';

const tools: ToolMap = {
  ...geminiFamilyTools,
  run_shell_command: shellTool('dir_path'),
  replace: tool('Edit', { allow_multiple: 'replace_all' }),
  google_web_search: tool('WebSearch'),
  write_todos: tool('TodoWrite'),
  invoke_agent: tool('Agent', { agent_name: 'subagent_type' }),
  activate_skill: tool('Skill', { name: 'skill' }),
};

// PreCompress is left out: it fires before every model request, with nothing compressed
const nativeEvents = {
  SessionStart: 'SessionStart',
  UserPromptSubmit: 'BeforeAgent',
  PreToolUse: 'BeforeTool',
  PostToolUse: 'AfterTool',
  Stop: 'AfterAgent',
  SessionEnd: 'SessionEnd',
  Notification: 'Notification',
};

export const gemini = defineAgent({
  id: 'gemini',
  name: 'Gemini CLI',
  aliases: ['gemini-cli', 'google/gemini'],
  versionTried: '0.72.0',
  trust: 'trust the folder, and start it at the project root; --skip-trust runs no project hook',
  nativeEvents,
  blockableEvents: ['UserPromptSubmit', 'PreToolUse', 'Stop'],
  contextEvents: ['SessionStart', 'UserPromptSubmit', 'PostToolUse'],
  mcp: true,
  compaction: false,
  tools,
  wire: {
    decode: createDecoder({
      tools,
      reshape: (raw) => ({
        last_assistant_message: raw.prompt_response,
        tool_failed: asRecord(raw.tool_response).error ? true : undefined,
      }),
      mcpNameOf: (_name, raw) => {
        const { server_name: server, tool_name: method } = asRecord(raw.mcp_context);
        return server ? mcpToolName({ server, method }) : undefined;
      },
      readShellResult: readGeminiFamilyShellResult,
    }),
    encode: (input) => {
      const reply = encodeAsClaude(nativeEvents)(input);
      // with nothing on stdout it would take stderr, and any log in it, for the answer
      return reply.exitCode === 0 ? { ...reply, stdout: reply.stdout || '{}\n' } : reply;
    },
  },
});
