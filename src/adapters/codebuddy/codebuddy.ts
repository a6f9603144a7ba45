import type { AgentSpec } from '../defineAgent';
import { RUN } from '../shared/runtimeCommand';
import { asAnchored, commandEntry, orExit2, runtimeTable } from '../shared/runtimeTable';
import { CONTEXT_WITH_RESULT, defineWire, THROUGH_AFTER_TOOL } from '../wire/defineWire';
import {
  asNumber,
  asRecord,
  asText,
  inShell,
  processTool,
  shellTool,
  type ToolMap,
  tool,
} from '../wire/tools';

const AS_IN_CLAUDE =
  'Agent AskUserQuestion Bash Edit EnterPlanMode EnterWorktree ExitPlanMode Glob Grep MultiEdit NotebookEdit Read Skill WebFetch WebSearch Write';

const tools: ToolMap = {
  ...Object.fromEntries(AS_IN_CLAUDE.split(' ').map((name) => [name, tool(name)])),
  Monitor: processTool('Monitor', shellTool()),
  PowerShell: inShell('powershell', shellTool()),
};

export const wire = defineWire({
  id: 'codebuddy',
  name: 'CodeBuddy Code',
  events: {
    // It waits 2.5 s for a boot hook, and drops what a slower one says.
    SessionStart: { late: { via: ['UserPromptSubmit', 'PostToolUse'], isUnawaited: true } },
    UserPromptSubmit: { blocks: true, context: true },
    PreToolUse: { blocks: true, late: CONTEXT_WITH_RESULT },
    PostToolUse: { context: true },
    PreCompact: { blocks: true },
    Stop: { blocks: true },
    SessionEnd: {},
    Notification: {},
    PermissionRequest: { blocks: true },
    PermissionDenied: {},
    SubagentStart: {},
    // A subagent ends whatever its stop hook says.
    SubagentStop: {},
    PostCompact: {},
    UserPromptExpansion: {},
    StopFailure: {},
    InstructionsLoaded: {},
    TaskCreated: {},
    TaskCompleted: {},
    TeammateIdle: {},
    Elicitation: {},
    ElicitationResult: {},
    ConfigChange: {},
    CwdChanged: {},
    PostToolUseFailure: { ...THROUGH_AFTER_TOOL, context: true },
  },
  answers: ['ask', 'allow', 'rewrite'],
  compaction: true,
  tools,
  reshape: (raw, event) => {
    // CodeBuddy submits a stop hook's reason as a prompt, and only these words tell that from the user's.
    if (event === 'UserPromptSubmit' && asText(raw.prompt)?.startsWith('Stop hook feedback:\n[')) return null;
    const { is_error, error = raw.error } = asRecord(raw.tool_response);
    return { agent_version: raw.version, tool_failed: is_error, error };
  },
  readShellResult: (response) => {
    const { stdout, stderr, exitCode } = asRecord(response);
    return { stdout: asText(stdout), stderr: asText(stderr), exitCode: asNumber(exitCode) };
  },
});

export const describe = (): AgentSpec => ({
  aliases: ['codebuddy-code'],
  program: 'codebuddy',
  versionTried: '2.192.0',
  trust: 'trust the folder, and start it at the project root',
  files: [
    { path: '~/.codebuddy/settings.json', allowsComments: true },
    { path: '.codebuddy/settings.json', isHome: true, allowsComments: true, allowsTrailingCommas: true },
    { path: '.codebuddy/settings.local.json', allowsComments: true, isPersonal: true },
  ],
  // Two of these are left unbound on purpose: a tool that fails raises `PostToolUse`, and `Setup` comes with every
  // start.
  otherEvents: [
    'FileChanged',
    'FinalStop',
    'PostToolUseFailure',
    'Setup',
    'WorktreeCreate',
    'WorktreeRemove',
  ],
  rootVariables: ['CODEBUDDY_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],
  timeoutUnit: 'seconds',
  needsRootStart: true,
  switches: [[['disableAllHooks'], true]],
  config: runtimeTable({
    // CodeBuddy runs hooks in Git Bash on Windows, so this path holds there too.
    locate: () => `"$CODEBUDDY_PROJECT_DIR/${RUN}"`,
    matcherOf: asAnchored,
    mcpTools: 'mcp__.*',
    entryOf: (input) => commandEntry({ ...input, command: orExit2(input) }),
  }),
});
