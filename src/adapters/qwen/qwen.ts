import type { CallFacts } from '../../domain/AgentCall';
import type { AgentSpec } from '../defineAgent';
import { asAnchored, commandEntry, orExit2, runtimeTable } from '../shared/runtimeTable';
import { CONTEXT_WITH_RESULT, defineWire } from '../wire/defineWire';
import { CLAUDE_DIALECT, GEMINI_TOOL_KEYS } from '../wire/dialects';
import { geminiFamilyTools, readGeminiFamilyShellResult } from '../wire/geminiFamily';
import { shellTool, type ToolMap, tool } from '../wire/tools';

const tools: ToolMap = {
  ...geminiFamilyTools,
  run_shell_command: shellTool('directory'),
  // This tool runs any command, in the background.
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

export const wire = defineWire({
  id: 'qwen',
  name: 'Qwen Code',
  events: {
    SessionStart: { context: true },
    UserPromptSubmit: { blocks: true, context: true },
    PreToolUse: { blocks: true, late: CONTEXT_WITH_RESULT },
    PostToolUse: { context: true },
    PostToolUseFailure: { context: true },
    PreCompact: {},
    Stop: { blocks: true },
    SessionEnd: {},
    Notification: {},
    PermissionRequest: { blocks: true },
    PermissionDenied: {},
    SubagentStart: {},
    SubagentStop: { blocks: true },
    PostCompact: {},
    PostToolBatch: {},
    UserPromptExpansion: {},
    StopFailure: {},
    InstructionsLoaded: {},
    MessageDisplay: {},
  },
  // Qwen reads no rewrite, whatever its documentation says, and asks for approval before it calls the hook.
  answers: ['ask'],
  compaction: true,
  tools,
  windowsShell,
  // Qwen raises the prompt event again after each tool result, with no prompt.
  reshape: (raw, event) => (event === 'UserPromptSubmit' && !raw.prompt && !raw.submitted_prompt ? null : {}),
  readShellResult: readGeminiFamilyShellResult,
});

export const describe = (): AgentSpec => ({
  aliases: ['qwen-code'],
  program: 'qwen',
  versionTried: '0.24.4',
  oldestVersion: '0.15.10',
  trust: 'start it at the project root; with security.folderTrust on, trust the folder',
  dialectAt: () => ({
    ...CLAUDE_DIALECT,
    toolKeys: { ...GEMINI_TOOL_KEYS, edit: 'file_path old_string new_string' },
    needsReason: true,
    denials: [...CLAUDE_DIALECT.denials, 'decision=deny'],
  }),
  // Its matchers are not judged, as its matchers take Claude Code's names, its own, and those that it shows.
  files: [
    { path: '~/.qwen/settings.json', allowsComments: true },
    { path: '.qwen/settings.json', isHome: true, allowsComments: true },
  ],
  otherEvents: ['SessionDelete', 'TodoCompleted', 'TodoCreated'],
  rootVariables: ['QWEN_PROJECT_DIR', 'CLAUDE_PROJECT_DIR', 'GEMINI_PROJECT_DIR'],
  strictEntries: { cost: 'entry' },
  mergesCopies: true,
  needsRootStart: true,
  switches: [[['disableAllHooks'], true]],
  config: runtimeTable({
    matcherOf: asAnchored,
    mcpTools: 'mcp__.*',
    // Qwen reads a timeout from 1000 up as milliseconds.
    entryOf: (input) =>
      commandEntry({
        ...input,
        command: orExit2(input),
        seconds: input.seconds < 1000 ? input.seconds : input.seconds * 1000,
      }),
  }),
});
