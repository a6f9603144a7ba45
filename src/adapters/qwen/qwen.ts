import { defineAdapter, sameNames } from '../shared/defineAdapter';
import { commandEntry, noticeIfSwitchedOff, runtimeTable } from '../shared/runtimeTable';
import { createDecoder } from '../wire/decoder';
import { geminiFamilyTools, readGeminiFamilyShellResult } from '../wire/geminiFamily';
import { encodeWithExitZero } from '../wire/replies';
import { shellTool, type ToolMap, tool, toolNamesOf } from '../wire/tools';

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

export const qwen = defineAdapter({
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
  toolNames: toolNamesOf(tools),
  config: runtimeTable({
    file: '.qwen/settings.json',
    base: ['hooks'],
    shape: 'grouped',
    allowsComments: true,
    manglesQuotes: true,
    // it reads a timeout from 1000 up as milliseconds
    entryOf: (input) =>
      commandEntry({ ...input, seconds: input.seconds < 1000 ? input.seconds : input.seconds * 1000 }),
    vet: (document) => noticeIfSwitchedOff({ document }),
  }),
  wire: {
    decode: createDecoder({
      tools,
      // it raises the prompt event again after each tool result, with no prompt
      reshape: (raw, event) =>
        event === 'UserPromptSubmit' && !raw.prompt && !raw.submitted_prompt ? null : {},
      readShellResult: readGeminiFamilyShellResult,
    }),
    // its entry takes any other exit code for a missing install
    encode: encodeWithExitZero,
  },
});
