import type { BrainWire } from '../../domain/BrainWire';
import { defineAgent, sameNames } from '../defineAgent';
import { createDecoder, readShellResultBy } from '../wire/decoder';
import { jsonReply } from '../wire/replies';
import { asRecord, mcpToolName, patchTool, type ToolMap, type ToolSpec, tool } from '../wire/tools';

const edit = tool('Edit', { path: 'file_path', old_str: 'old_string', new_str: 'new_string' });
const write = tool('Write', { path: 'file_path', file_text: 'content' });
const read = tool('Read', { path: 'file_path' });

/** `str_replace_editor` and, with a GPT model, `apply_patch` come as `Edit` too */
const editorOf = (input: Record<string, unknown>): ToolSpec => {
  if (!('path' in input)) return patchTool;
  if (input.command === 'view') return read;
  return input.command === 'create' ? write : edit;
};

// under PascalCase events it sends Claude Code's tool names, but keeps its own keys
const tools: ToolMap = {
  Write: write,
  Read: read,
  Edit: { names: ['Write', 'Edit', 'Read'], translate: (input) => editorOf(asRecord(input)).translate(input) },
  apply_patch: patchTool,
  skill: tool('Skill'),
  ...Object.fromEntries(
    ['Bash', 'Grep', 'Glob', 'WebFetch', 'WebSearch', 'Agent', 'AskUserQuestion', 'TodoWrite'].map((name) => [
      name,
      tool(name),
    ]),
  ),
};

const SHELL_TRAILER = /\n?<shellId: \S+ completed with exit code (\d+)>$/;

const decodeCall = createDecoder({
  tools,
  reshape: (raw) => ({
    source: raw.source === 'new' ? 'startup' : raw.source,
    tool_response: asRecord(raw.tool_result).text_result_for_llm,
  }),
  // `<server>-<tool>`; none of its own tools has a hyphen, and a server's name has one more often than a tool's
  mcpNameOf: (name) => {
    const at = name.lastIndexOf('-');
    return at < 0 ? undefined : mcpToolName({ server: name.slice(0, at), method: name.slice(at + 1) });
  },
  readShellResult: readShellResultBy(SHELL_TRAILER),
});

const wire: BrainWire = {
  // it starts no session after a compaction, so the compaction itself stands for one
  decode: (input) => [
    ...decodeCall(input),
    ...(input.event === 'PreCompact'
      ? decodeCall({ ...input, event: 'SessionStart', raw: { ...input.raw, source: 'compact' } })
      : []),
  ],
  encode: ({ event, verdict }) => {
    const { block: reason } = verdict;
    if (!reason) return jsonReply({ additionalContext: verdict.context }, verdict);
    // exit 2 blocks only a tool, and PowerShell turns it into 1, which loses the reason
    if (event !== 'PreToolUse') return jsonReply({ decision: 'block', reason }, verdict);
    return jsonReply({ permissionDecision: 'deny', permissionDecisionReason: reason }, verdict);
  },
};

export const copilot = defineAgent({
  id: 'copilot',
  name: 'GitHub Copilot CLI',
  aliases: ['copilot-cli', 'github-copilot', 'github/copilot'],
  versionTried: '1.0.102',
  trust: 'trust the folder; with --prompt, an untrusted one needs GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS=true',
  nativeEvents: sameNames(
    'SessionStart',
    'UserPromptSubmit',
    'PreToolUse',
    'PostToolUse',
    'PostToolUseFailure',
    'PreCompact',
    'Stop',
    'SessionEnd',
  ),
  blockableEvents: ['UserPromptSubmit', 'PreToolUse', 'Stop'],
  contextEvents: ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse'],
  mcp: true,
  compaction: true,
  readsClaudeSettings: {
    variable: 'COPILOT_CLI',
    // PowerShell cannot parse the prefix, and Copilot refuses a tool whose hook fails
    besidePrefix: { keys: { powershell: 'exit 0' }, otherwise: 'makes Copilot on Windows refuse every tool' },
    insteadOfPrefix: { bash: 'exit 0', powershell: 'exit 0' },
  },
  lateContext: {
    of: 'SessionStart',
    at: 'PreCompact',
    via: ['PostToolUse', 'UserPromptSubmit'],
    isAwaited: true,
  },
  tools,
  wire,
});
