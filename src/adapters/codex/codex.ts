import { doubtAt } from '../../domain/json/JsonDocument';
import { defineAdapter, sameNames } from '../shared/defineAdapter';
import { commandEntry, runtimeTable } from '../shared/runtimeTable';
import { createDecoder } from '../shared/wire/createDecoder';
import { encodeAsClaude, encodeWithExitZero } from '../shared/wire/replies';
import { asText, patchTool, type ToolMap, tool, toolNamesOf } from '../shared/wire/tools';
import { codexShell } from './codexShell';

const tools: ToolMap = {
  Bash: codexShell,
  apply_patch: patchTool,
  spawn_agent: tool('Agent', { message: 'prompt' }),
};

export const codex = defineAdapter({
  id: 'codex',
  name: 'Codex CLI',
  aliases: ['codex-cli', 'openai/codex'],
  versionTried: '0.177.4',
  trust: 'trust the project, then approve each entry in /hooks; unapproved ones are skipped in silence',
  nativeEvents: sameNames(
    'SessionStart',
    'UserPromptSubmit',
    'PreToolUse',
    'PostToolUse',
    'PreCompact',
    'Stop',
    'SessionEnd',
  ),
  blockableEvents: ['UserPromptSubmit', 'PreToolUse', 'Stop'],
  contextEvents: ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse'],
  mcp: true,
  compaction: true,
  toolNames: toolNamesOf(tools),
  config: runtimeTable({
    file: '.codex/hooks.json',
    signs: ['.codex/config.toml'],
    base: ['hooks'],
    shape: 'grouped',
    rejectsBom: true,
    // it warns at each start of a longer timeout for this event
    entryOf: (input) => commandEntry(input.nativeEvent === 'SessionEnd' ? { ...input, seconds: 3 } : input),
    vet: (document) => {
      const stray = Object.keys(document.value).find((key) => key !== 'hooks' && key !== 'description');
      if (stray === undefined) return [];
      throw doubtAt({
        document,
        path: [stray],
        problem: 'is not allowed at the top, so Codex discards the whole file',
      });
    },
  }),
  wire: {
    decode: createDecoder({ tools, readShellResult: (response) => ({ stdout: asText(response) }) }),
    // PowerShell, which sets this variable, turns exit 2 into 1, and that lets the action through
    encode: (input) => (process.env.PSModulePath ? encodeWithExitZero : encodeAsClaude())(input),
  },
});
