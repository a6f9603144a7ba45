import { dirname } from 'node:path';
import type { AgentWire } from '../../domain/AgentWire';
import { ancestorsOf } from '../../support/paths';
import type { AgentSpec } from '../defineAgent';
import { ifPresent } from '../shared/runtimeCommand';
import { asAnchored, runtimeTable } from '../shared/runtimeTable';
import { inPowerShell } from '../wire/decoder';
import { CONTEXT_WITH_RESULT, defineWire, THROUGH_AFTER_TOOL } from '../wire/defineWire';
import { CLAUDE_DIALECT, GEMINI_TOOL_KEYS } from '../wire/dialects';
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

export const wire: AgentWire = defineWire({
  id: 'gemini',
  name: 'Gemini CLI',
  // PreCompress is left out: it fires before every model request, with nothing compressed.
  events: {
    SessionStart: { context: true },
    UserPromptSubmit: { name: 'BeforeAgent', blocks: true, context: true },
    PreToolUse: { name: 'BeforeTool', blocks: true, late: CONTEXT_WITH_RESULT },
    // It cuts a command's result, context included, at 40,000 characters.
    PostToolUse: { name: 'AfterTool', context: true, contextLimit: 30_000 },
    Stop: { name: 'AfterAgent', blocks: true },
    SessionEnd: {},
    Notification: {},
    PostToolUseFailure: { ...THROUGH_AFTER_TOOL, context: true },
  },
  // `ask` is left out: the UI does ask, but a headless run waits for the answer for ever.
  answers: ['rewrite'],
  compaction: false,
  tools,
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
  encode: ({ event, verdict }) => {
    const { block: reason, context, input, warning } = verdict;
    // Gemini's UI calls exit 2 a failed hook, and shows only the message. But with exit 0, a stray line would allow
    // the action.
    if (reason)
      return refusal(
        { decision: 'deny', reason, systemMessage: warning ? `${reason}\n${warning}` : reason },
        verdict,
      );
    const fields = { additionalContext: context, tool_input: input };
    const hookSpecificOutput = specificOutput(wire.events[event]?.name ?? event, fields);
    const reply = jsonReply({ systemMessage: warning, hookSpecificOutput }, verdict);
    // With nothing on stdout, Gemini would take stderr, and any log in it, for the answer.
    return { ...reply, stdout: reply.stdout || '{}\n' };
  },
});

export const describe = (): AgentSpec => ({
  aliases: ['gemini-cli', 'google/gemini'],
  program: 'gemini',
  versionTried: '0.72.0',
  oldestVersion: '0.47.0',
  trust: 'trust the folder, and start it at the project root; --skip-trust runs no project hook',
  readTrust: ({ root, read }) => {
    const trusted = Object.entries(read('~/.gemini/trustedFolders.json')).flatMap(([folder, level]) =>
      level === 'DO_NOT_TRUST' ? [] : level === 'TRUST_PARENT' ? dirname(folder) : folder,
    );
    return ancestorsOf(root).some((folder) => trusted.includes(folder))
      ? null
      : 'start it here, and trust the folder';
  },
  dialectAt: () => ({
    ...CLAUDE_DIALECT,
    renames: { last_assistant_message: 'prompt prompt_response' },
    toolKeys: { ...GEMINI_TOOL_KEYS, replace: 'file_path old_string new_string' },
    hearsPlainText: false,
    refusingStatus: 'above one',
    reasonFrom: 'either',
    denials: ['decision=deny', 'decision=block'],
  }),
  files: [
    { path: '~/.gemini/settings.json', allowsComments: true },
    { path: '.gemini/settings.json', isHome: true, allowsComments: true, rejectsBom: true },
  ],
  unreadFiles: ['.gemini/hooks.json', '.gemini/hooks/hooks.json'],
  plugins: { kind: 'extension', manifest: 'gemini-extension.json', variables: ['extensionPath'] },
  otherEvents: ['PreCompress', 'BeforeModel', 'AfterModel', 'BeforeToolSelection'],
  otherTools: ['ask_user', 'list_directory'],
  rootVariables: ['GEMINI_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],
  quotesVariables: true,
  strictEntries: { cost: 'entry' },
  timeoutUnit: 'milliseconds',
  mergesCopies: true,
  needsRootStart: true,
  switches: [[['hooksConfig', 'enabled'], false]],
  disabledList: ['hooksConfig', 'disabled'],
  config: runtimeTable({
    matcherOf: asAnchored,
    mcpTools: 'mcp_.*',
    entryOf: ({ command, seconds, failsClosed, neverBlocks }) => ({
      name: 'rhachet-hooks',
      type: 'command',
      // It keeps its entries on a branch that has no runtime, and would show Node's stack trace at every call.
      // It also takes a missing `node` for a refusal. Both bash and PowerShell read each of these forms.
      command: failsClosed ? command : neverBlocks ? `${ifPresent(command)} ; exit 0` : ifPresent(command),
      timeout: seconds * 1000,
    }),
  }),
});
