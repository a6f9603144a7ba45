import { defineAgent, sameNames } from '../defineAgent';
import { createDecoder } from '../wire/decoder';
import { geminiFamilyTools, readGeminiFamilyShellResult } from '../wire/geminiFamily';
import { encodeAsClaude } from '../wire/replies';
import { shellTool, type ToolMap, tool } from '../wire/tools';

const tools: ToolMap = {
  ...geminiFamilyTools,
  run_shell_command: shellTool('directory'),
  // it runs any command, in the background
  monitor: shellTool('directory'),
  edit: tool('Edit'),
  notebook_edit: tool('NotebookEdit'),
  web_search: tool('WebSearch'),
  todo_write: tool('TodoWrite'),
  agent: tool('Agent'),
  skill: tool('Skill'),
};

export const qwen = defineAgent({
  id: 'qwen',
  name: 'Qwen Code',
  aliases: ['qwen-code'],
  versionTried: '0.24.4',
  trust: 'start it at the project root; with security.folderTrust on, trust the folder',
  nativeEvents: sameNames(
    'SessionStart',
    'UserPromptSubmit',
    'PreToolUse',
    'PostToolUse',
    'PostToolUseFailure',
    'PreCompact',
    'Stop',
    'SessionEnd',
    'Notification',
  ),
  blockableEvents: ['UserPromptSubmit', 'PreToolUse', 'Stop'],
  contextEvents: ['SessionStart', 'UserPromptSubmit', 'PostToolUse'],
  mcp: true,
  compaction: true,
  // before a tool it drops both context and warnings
  lateContext: { of: 'PreToolUse', at: 'PreToolUse', via: ['PostToolUse'], isAwaited: true },
  tools,
  wire: {
    decode: createDecoder({
      tools,
      // it raises the prompt event again after each tool result, with no prompt
      reshape: (raw, event) =>
        event === 'UserPromptSubmit' && !raw.prompt && !raw.submitted_prompt ? null : {},
      readShellResult: readGeminiFamilyShellResult,
    }),
    encode: encodeAsClaude(),
  },
});
