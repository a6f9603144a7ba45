import type { AgentWire } from '../../domain/AgentWire';
import { ancestorsOf } from '../../support/paths';
import type { AgentSpec } from '../defineAgent';
import { asList, runtimeTable } from '../shared/runtimeTable';
import { inPowerShell, readShellResultBy } from '../wire/decoder';
import { defineWire } from '../wire/defineWire';
import { behaviorOf, jsonReply, losesExitCode, permissionOf, refusal, specificOutput } from '../wire/replies';
import { asRecord, asText, mcpNameBy, patchTool, type ToolMap, type ToolSpec, tool } from '../wire/tools';
import { dialectAt } from './dialect';
import { vscodeTools } from './vscodeTools';

const edit = tool('Edit', { path: 'file_path', old_str: 'old_string', new_str: 'new_string' });
const write = tool('Write', { path: 'file_path', file_text: 'content' });
const read = tool('Read', { path: 'file_path' });

/** `str_replace_editor` and, with a GPT model, `apply_patch` come as `Edit` too. */
const editorOf = (input: Record<string, unknown>): ToolSpec => {
  if (!('path' in input)) return 'file_path' in input ? edit : patchTool;
  if (input.command === 'view') return read;
  return input.command === 'create' ? write : edit;
};

// Under PascalCase events, Copilot sends Claude Code's tool names but keeps its own keys.
const tools: ToolMap = {
  Write: write,
  Read: read,
  Edit: {
    names: ['Write', 'Edit', 'Read'],
    translate: (input) => editorOf(asRecord(input)).translate(input),
  },
  apply_patch: patchTool,
  skill: tool('Skill'),
  Grep: {
    names: ['Grep'],
    translate: (input) => {
      const { paths, ...rest } = asRecord(input);
      if (!Array.isArray(paths) || paths.length === 0)
        return tool('Grep', { paths: 'path' }).translate(input);
      return paths.map((path) => ({ tool: 'Grep', input: { ...rest, path } }));
    },
  },
  ...Object.fromEntries(
    ['Bash', 'Glob', 'WebFetch', 'WebSearch', 'Agent', 'AskUserQuestion', 'TodoWrite'].map((name) => [
      name,
      tool(name),
    ]),
  ),
  ...vscodeTools,
};

/** A permission request has names and keys of its own, and calls every change to a file `edit`. */
const requestedToolOf = ({ toolName, toolInput }: Record<string, unknown>): unknown => {
  if (toolName === 'edit')
    return /^create file mode /m.test(asText(asRecord(toolInput).diff) ?? '') ? 'Write' : 'Edit';
  return (
    { bash: 'Bash', powershell: 'Bash', view: 'Read', web_fetch: 'WebFetch' }[String(toolName)] ?? toolName
  );
};

const SHELL_TRAILER = /\n?<shellId: \S+ completed with exit code (\d+)>$/;

/** The CLI reads an answer at the top, and VS Code under `hookSpecificOutput`. Each ignores the other's keys. */
const encode: AgentWire['encode'] = ({ event, verdict }) => {
  const { block: reason, context: additionalContext, input, warning: systemMessage } = verdict;
  // Exit 2 blocks only at the next two events, and the CLI then loses the reason if there is a nested one too.
  const reply = reason && !losesExitCode() ? refusal : jsonReply;
  if (event === 'PermissionRequest') return reply(behaviorOf(verdict) ?? {}, verdict);
  if (event === 'PreToolUse' && reply === refusal) return reply(permissionOf(verdict), verdict);

  const decision = event === 'PreToolUse' ? permissionOf(verdict) : reason && { decision: 'block', reason };
  const fields = { ...(decision || {}), additionalContext: reason ? null : additionalContext };
  const hookSpecificOutput = specificOutput(event, { ...fields, updatedInput: input });
  return jsonReply({ ...fields, modifiedArgs: input, systemMessage, hookSpecificOutput }, verdict);
};

const plainWire = defineWire({
  id: 'copilot',
  name: 'GitHub Copilot CLI',
  events: {
    SessionStart: { context: true },
    UserPromptSubmit: { blocks: true, context: true },
    PreToolUse: { blocks: true, context: true },
    PostToolUse: { context: true, contextLimit: 10_000 },
    PostToolUseFailure: { through: 'PostToolUse', context: true, contextLimit: 10_000 },
    // It starts no session after a compaction, so boot hooks run at the compaction itself.
    PreCompact: { late: { of: 'SessionStart', via: ['PostToolUse', 'UserPromptSubmit'] } },
    Stop: { blocks: true },
    SessionEnd: {},
    Notification: {},
    PermissionRequest: { blocks: true },
    SubagentStart: { context: true },
    SubagentStop: { blocks: true },
  },
  answers: ['ask', 'allow', 'rewrite'],
  compaction: true,
  tools,
  windowsShell: inPowerShell,
  reshape: (raw) => ({
    session_id: raw.session_id ?? raw.sessionId,
    source: raw.source === 'new' ? 'startup' : raw.source,
    reason: raw.reason === 'user_exit' ? 'prompt_input_exit' : raw.reason,
    tool_name: raw.tool_name ?? requestedToolOf(raw),
    tool_input: raw.tool_input ?? raw.toolInput,
    tool_response: raw.tool_response ?? asRecord(raw.tool_result).text_result_for_llm,
  }),
  // VS Code has `mcp_<server>_<tool>`. The CLI has `<server>-<tool>`, and a server's name has a hyphen more often than a tool's.
  mcpNameOf: (name) => mcpNameBy(/^mcp_(.+?)_(.+)$/)(name) ?? mcpNameBy(/^(.+)-(.+)$/)(name),
  readShellResult: readShellResultBy(SHELL_TRAILER),
  encode,
});

export const wire: AgentWire = {
  ...plainWire,
  decode: (input) => [
    ...plainWire.decode(input),
    ...(input.event === 'PreCompact'
      ? plainWire.decode({ ...input, event: 'SessionStart', raw: { ...input.raw, source: 'compact' } })
      : []),
  ],
};

export const describe = (): AgentSpec => ({
  aliases: ['copilot-cli', 'github-copilot', 'github/copilot'],
  program: 'copilot',
  versionTried: '1.0.102',
  oldestVersion: '1.0.68',
  trust: 'trust the folder; with --prompt, an untrusted one needs GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS=true',
  readTrust: ({ root, read }) => {
    const { trustedFolders } = read('~/.copilot/config.json');
    const isTrusted =
      Array.isArray(trustedFolders) && ancestorsOf(root).some((folder) => trustedFolders.includes(folder));
    return isTrusted ? null : 'start it here, and trust the folder for later sessions too';
  },
  dialectAt,
  // Its matchers are not judged, as VS Code reads the same files and names its tools otherwise.
  files: [
    { path: '~/.copilot/settings.json', shape: 'flat', allowsComments: true },
    { path: '~/.copilot/hooks/*.json', shape: 'flat' },
    {
      path: '.github/hooks/*.json',
      isHome: true,
      shape: 'flat',
      rejectsBom: true,
      shapes: { boolean: 'disableAllHooks', choices: { version: [1] } },
    },
    {
      path: '.github/copilot/settings.json',
      shape: 'flat',
      allowsComments: true,
      shapes: {
        boolean: 'disableAllHooks includeCoAuthoredBy respectGitignore',
        string: 'effortLevel model',
        list: 'companyAnnouncements deniedUrls disabledMcpServers disabledSkills',
        object: 'enabledPlugins extraKnownMarketplaces',
        choices: { mergeStrategy: ['rebase', 'merge'] },
      },
    },
    { path: '.github/copilot/settings.local.json', shape: 'flat', allowsComments: true, isPersonal: true },
  ],
  otherEvents:
    'sessionStart sessionEnd userPromptTransformed preToolUse postToolUse postToolUseFailure preCompact notification permissionRequest subagentStart subagentStop errorOccurred ErrorOccurred'.split(
      ' ',
    ),
  eventAliases: { userPromptSubmitted: 'UserPromptSubmit', agentStop: 'Stop' },
  skipsEmptyMatcher: true,
  strictEntries: { cost: 'entry', numbers: ['timeoutSec'] },
  rootVariables: ['COPILOT_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],
  timeoutUnit: 'seconds',
  ignoresMode: true,
  switches: [[['disableAllHooks'], true]],
  readsClaudeSettings: {
    variable: 'COPILOT_CLI',
    // PowerShell cannot parse the prefix, and Copilot refuses a tool whose hook fails.
    besidePrefix: { keys: { powershell: 'exit 0' }, otherwise: 'makes Copilot on Windows refuse every tool' },
    insteadOfPrefix: { bash: 'exit 0', powershell: 'exit 0' },
  },
  config: runtimeTable({
    header: { version: 1 },
    // A permission request has other names for the tools.
    matcherOf: (tools, event) => (event === 'PermissionRequest' ? '*' : asList(tools)),
    mcpTools: 'mcp_.*|.*-.*',
    // It takes any failure for a refusal, and keeps its entries after the checkout of a branch that has no runtime.
    // So only exit 2 is passed on. Under PowerShell, a refusal is JSON alone.
    entryOf: ({ command, seconds, failsOpen }) => ({
      type: 'command',
      command,
      ...(failsOpen && { command: `${command} ; [ $? != 2 ] || exit 2`, powershell: `${command} ; exit 0` }),
      timeoutSec: seconds,
    }),
  }),
});
