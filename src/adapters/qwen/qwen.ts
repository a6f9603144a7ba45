import type { CallFacts } from '../../domain/BrainWire';
import { AFTER_THE_TOOL, defineAgent, sameNames } from '../defineAgent';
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

const windowsShell = (): CallFacts['shell'] => {
  const { MSYSTEM = '', TERM = '', ComSpec = '' } = process.env;
  if (/^(MINGW|MSYS)/.test(MSYSTEM) || /msys|cygwin/.test(TERM)) return undefined;
  return /(powershell|pwsh)\.exe$/i.test(ComSpec) ? 'powershell' : 'cmd';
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
    'PermissionRequest',
    'PermissionDenied',
    'SubagentStart',
    'SubagentStop',
    'PostCompact',
    'PostToolBatch',
    'UserPromptExpansion',
    'StopFailure',
    'InstructionsLoaded',
    'MessageDisplay',
  ),
  blockableEvents: ['UserPromptSubmit', 'PreToolUse', 'Stop', 'PermissionRequest', 'SubagentStop'],
  // it reads no rewrite, whatever its documentation says, and asks for approval before it calls the hook
  answers: ['ask'],
  contextEvents: ['SessionStart', 'UserPromptSubmit', 'PostToolUse', 'PostToolUseFailure'],
  mcp: true,
  compaction: true,
  lateContext: AFTER_THE_TOOL,
  tools,
  wire: {
    decode: createDecoder({
      tools,
      windowsShell,
      // it raises the prompt event again after each tool result, with no prompt
      reshape: (raw, event) =>
        event === 'UserPromptSubmit' && !raw.prompt && !raw.submitted_prompt ? null : {},
      readShellResult: readGeminiFamilyShellResult,
    }),
    encode: encodeAsClaude,
  },
});
