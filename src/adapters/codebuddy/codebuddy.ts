import { AFTER_THE_TOOL, defineAgent, sameNames } from '../defineAgent';
import { createDecoder, FAILS_AFTER_TOOL } from '../wire/decoder';
import { encodeAsClaude } from '../wire/replies';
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

export const codebuddy = defineAgent({
  id: 'codebuddy',
  name: 'CodeBuddy Code',
  aliases: ['codebuddy-code'],
  versionTried: '2.192.0',
  trust: 'trust the folder, and start it at the project root',
  nativeEvents: sameNames(
    'SessionStart',
    'UserPromptSubmit',
    'PreToolUse',
    'PostToolUse',
    'PreCompact',
    'Stop',
    'SessionEnd',
    'Notification',
    'PermissionRequest',
    'PermissionDenied',
    'SubagentStart',
    'SubagentStop',
    'PostCompact',
    'UserPromptExpansion',
    'StopFailure',
    'InstructionsLoaded',
    'TaskCreated',
    'TaskCompleted',
    'TeammateIdle',
    'Elicitation',
    'ElicitationResult',
    'ConfigChange',
    'CwdChanged',
  ),
  raisedAt: FAILS_AFTER_TOOL,
  // a subagent ends whatever its stop hook says
  blockableEvents: ['UserPromptSubmit', 'PreToolUse', 'PreCompact', 'Stop', 'PermissionRequest'],
  answers: ['ask', 'allow', 'rewrite'],
  contextEvents: ['UserPromptSubmit', 'PostToolUse', 'PostToolUseFailure'],
  lateContext: [
    AFTER_THE_TOOL,
    // it waits 2.5 s for a boot hook, and drops what a slower one says
    { of: 'SessionStart', at: 'SessionStart', via: ['UserPromptSubmit', 'PostToolUse'], isAwaited: false },
  ],
  mcp: true,
  compaction: true,
  tools,
  wire: {
    decode: createDecoder({
      tools,
      raisedAt: FAILS_AFTER_TOOL,
      reshape: (raw, event) => {
        // it submits a stop hook's reason as a prompt, and only these words tell that from the user's
        if (event === 'UserPromptSubmit' && asText(raw.prompt)?.startsWith('Stop hook feedback:\n['))
          return null;
        const { is_error, error = raw.error } = asRecord(raw.tool_response);
        return { agent_version: raw.version, tool_failed: is_error, error };
      },
      readShellResult: (response) => {
        const { stdout, stderr, exitCode } = asRecord(response);
        return { stdout: asText(stdout), stderr: asText(stderr), exitCode: asNumber(exitCode) };
      },
    }),
    encode: encodeAsClaude,
  },
});
