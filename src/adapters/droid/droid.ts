import { AFTER_THE_TOOL, defineAgent, sameNames } from '../defineAgent';
import { createDecoder, inPowerShell, readShellResultBy } from '../wire/decoder';
import { encodeAsClaude } from '../wire/replies';
import { mcpNameBy, patchTool, type ToolMap, tool } from '../wire/tools';

const tools: ToolMap = {
  Execute: tool('Bash', { summary: 'description' }),
  Create: tool('Write'),
  Edit: tool('Edit', { old_str: 'old_string', new_str: 'new_string', change_all: 'replace_all' }),
  ApplyPatch: patchTool,
  Read: tool('Read'),
  Grep: tool('Grep', { glob_pattern: 'glob' }),
  Glob: tool('Glob', { folder: 'path' }),
  FetchUrl: tool('WebFetch'),
  WebSearch: tool('WebSearch'),
  TodoWrite: tool('TodoWrite'),
  Skill: tool('Skill'),
  Task: tool('Agent'),
};

const SHELL_TRAILER = /\n{0,2}\[Process exited with code (\d+)\]$/;

export const droid = defineAgent({
  id: 'droid',
  name: 'Factory Droid',
  aliases: ['factory', 'factory-droid'],
  versionTried: '0.215.0',
  trust: 'none; `droid exec` raises no prompt event',
  needsNoTrust: true,
  nativeEvents: sameNames(
    'SessionStart',
    'UserPromptSubmit',
    'PreToolUse',
    'PostToolUse',
    'PreCompact',
    'Stop',
    'SessionEnd',
    'Notification',
    'SubagentStop',
  ),
  blockableEvents: ['UserPromptSubmit', 'PreToolUse', 'Stop', 'SubagentStop'],
  // not `ask`: `droid exec` runs the tool all the same
  answers: ['allow', 'rewrite'],
  lateContext: AFTER_THE_TOOL,
  contextEvents: ['SessionStart', 'UserPromptSubmit', 'PostToolUse'],
  readsEnvFile: true,
  mcp: true,
  compaction: true,
  tools,
  wire: {
    decode: createDecoder({
      tools,
      windowsShell: inPowerShell,
      reshape: (raw) => ({ duration_ms: raw.session_duration_ms }),
      mcpNameOf: mcpNameBy(/^(.+?)___(.+)$/),
      readShellResult: readShellResultBy(SHELL_TRAILER),
    }),
    encode: encodeAsClaude,
  },
});
