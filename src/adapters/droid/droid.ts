import type { AgentSpec } from '../defineAgent';
import { inPowerShell, readShellResultBy } from '../wire/decoder';
import { CONTEXT_WITH_RESULT, defineWire } from '../wire/defineWire';
import { CLAUDE_DIALECT, NESTED_DENIAL } from '../wire/dialects';
import { mcpNameBy, patchTool, type ToolMap, tool } from '../wire/tools';
import { droidConfig } from './config';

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

export const wire = defineWire({
  id: 'droid',
  name: 'Factory Droid',
  events: {
    SessionStart: { context: true },
    UserPromptSubmit: { blocks: true, context: true },
    PreToolUse: { blocks: true, late: CONTEXT_WITH_RESULT },
    PostToolUse: { context: true },
    PreCompact: {},
    Stop: { blocks: true },
    SessionEnd: {},
    Notification: {},
    SubagentStop: { blocks: true },
  },
  // `ask` is left out, because `droid exec` runs the tool all the same.
  answers: ['allow', 'rewrite'],
  compaction: true,
  tools,
  windowsShell: inPowerShell,
  reshape: (raw) => ({ duration_ms: raw.session_duration_ms }),
  mcpNameOf: mcpNameBy(/^(.+?)___(.+)$/),
  readShellResult: readShellResultBy(SHELL_TRAILER),
});

export const describe = (): AgentSpec => ({
  aliases: ['factory', 'factory-droid'],
  program: 'droid',
  versionTried: '0.215.0',
  trust: 'none; `droid exec` raises no prompt event',
  needsNoTrust: true,
  dialectAt: (event) => ({
    ...CLAUDE_DIALECT,
    toolKeys: {
      Execute: 'command summary',
      Create: 'file_path content',
      Edit: 'file_path old_str new_str',
      Read: 'file_path',
    },
    denials: [NESTED_DENIAL],
    // Where it hears plain text, JSON that it does not know passes as such.
    contexts: [
      ...CLAUDE_DIALECT.contexts,
      ...(/^(SessionStart|UserPromptSubmit)$/.test(event)
        ? ['additionalContext', 'context', 'feedback', 'message']
        : []),
    ],
  }),
  files: [
    { path: '~/.factory/settings.json', allowsComments: true },
    { path: '~/.factory/hooks.json', key: null },
    { path: '.factory/settings.json', isHome: true, allowsComments: true },
    // Events stand at the top of this file. Under a `hooks` key, nothing fires.
    { path: '.factory/hooks.json', isHome: true, key: null, rejectsBom: true },
  ],
  otherTools: ['LS', 'MultiEdit'],
  rootVariables: ['FACTORY_PROJECT_DIR', 'DROID_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],
  strictEntries: { cost: 'file', numbers: ['timeout'] },
  timeoutUnit: 'seconds',
  usesPlainShell: true,
  readsEnvFile: true,
  config: droidConfig,
});
