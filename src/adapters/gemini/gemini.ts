import type { Agent } from '../../domain/BrainAdapter';
import { AFTER_THE_TOOL, defineAgent } from '../defineAgent';
import { createDecoder, FAILS_AFTER_TOOL, inPowerShell } from '../wire/decoder';
import { geminiFamilyTools, readGeminiFamilyShellResult } from '../wire/geminiFamily';
import { jsonReply, refusal, specificOutput } from '../wire/replies';
import { asRecord, mcpToolName, shellTool, type ToolMap, tool } from '../wire/tools';

const tools: ToolMap = {
  ...geminiFamilyTools,
  run_shell_command: shellTool('dir_path'),
  replace: tool('Edit', { allow_multiple: 'replace_all' }),
  read_many_files: {
    names: ['Read'],
    translate: (input) =>
      [asRecord(input).include].flat().map((file_path) => ({ tool: 'Read', input: { file_path } })),
  },
  google_web_search: tool('WebSearch'),
  write_todos: tool('TodoWrite'),
  invoke_agent: tool('Agent', { agent_name: 'subagent_type' }),
  activate_skill: tool('Skill', { name: 'skill' }),
};

// PreCompress is left out: it fires before every model request, with nothing compressed
const nativeEvents: Agent['nativeEvents'] = {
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
  raisedAt: FAILS_AFTER_TOOL,
  // not `ask`: its UI does ask, but a headless run waits for the answer for ever
  answers: ['rewrite'],
  lateContext: AFTER_THE_TOOL,
  // it cuts a command's result, context included, at 40,000 characters
  contextLimits: { PostToolUse: 30_000 },
  blockableEvents: ['UserPromptSubmit', 'PreToolUse', 'Stop'],
  contextEvents: ['SessionStart', 'UserPromptSubmit', 'PostToolUse', 'PostToolUseFailure'],
  mcp: true,
  compaction: false,
  tools,
  wire: {
    decode: createDecoder({
      tools,
      raisedAt: FAILS_AFTER_TOOL,
      windowsShell: inPowerShell,
      reshape: (raw) => ({
        notification_type:
          raw.notification_type === 'ToolPermission' ? 'permission_prompt' : raw.notification_type,
        reason: raw.reason === 'exit' ? 'prompt_input_exit' : raw.reason,
        error: asRecord(asRecord(raw.tool_response).error).message,
        last_assistant_message: raw.prompt_response,
        tool_failed: asRecord(raw.tool_response).error ? true : undefined,
      }),
      mcpNameOf: (_name, raw) => {
        const { server_name: server, tool_name: method } = asRecord(raw.mcp_context);
        return server ? mcpToolName({ server, method }) : undefined;
      },
      readShellResult: readGeminiFamilyShellResult,
    }),
    encode: ({ event, verdict }) => {
      const { block: reason, context, input, warning } = verdict;
      // its UI calls exit 2 a failed hook, and shows only the message; but with exit 0, a stray line would allow the action
      if (reason)
        return refusal(
          { decision: 'deny', reason, systemMessage: warning ? `${reason}\n${warning}` : reason },
          verdict,
        );
      const fields = { additionalContext: context, tool_input: input };
      const hookSpecificOutput = specificOutput(nativeEvents[event] ?? event, fields);
      const reply = jsonReply({ systemMessage: warning, hookSpecificOutput }, verdict);
      // with nothing on stdout it would take stderr, and any log in it, for the answer
      return { ...reply, stdout: reply.stdout || '{}\n' };
    },
  },
});
