import type { CallFacts } from '../../domain/AgentCall';
import type { AgentWire } from '../../domain/AgentWire';
import { defineWire } from '../wire/defineWire';
import {
  asNumber,
  asRecord,
  asText,
  mcpToolName,
  patchTool,
  shellTool,
  type ToolMap,
  tool,
} from '../wire/tools';
import { withPlainPath } from '../wire/withPlainPath';

const FILE_KEYS = {
  // Version 2 says `path` where version 1 says `filePath`.
  path: 'file_path',
  filePath: 'file_path',
  oldString: 'old_string',
  newString: 'new_string',
  replaceAll: 'replace_all',
};

const sharedTools: ToolMap = {
  bash: shellTool('workdir'),
  write: withPlainPath(tool('Write', FILE_KEYS)),
  edit: withPlainPath(tool('Edit', FILE_KEYS)),
  read: withPlainPath(tool('Read', FILE_KEYS)),
  apply_patch: patchTool,
  glob: tool('Glob'),
  grep: withPlainPath(tool('Grep', { include: 'glob' })),
  webfetch: tool('WebFetch'),
  websearch: tool('WebSearch'),
  task: tool('Agent'),
  todowrite: tool('TodoWrite'),
  skill: tool('Skill', { name: 'skill' }),
};

/** OpenCode takes the user's `SHELL`, or else PowerShell. */
const windowsShell = (): CallFacts['shell'] => {
  const { SHELL = '' } = process.env;
  if (/\b(ba|z)?sh(\.exe)?$/i.test(SHELL)) return undefined;
  return /\bcmd(\.exe)?$/i.test(SHELL) ? 'cmd' : 'powershell';
};

export const NEEDS_NO_TRUST = { trust: 'none; --pure skips every plugin', needsNoTrust: true };

/** A fork of OpenCode has its plugin hooks and its tools, beside some tools of its own. */
export const defineLikeOpenCode = ({
  id,
  name,
  ownTools,
}: {
  id: string;
  name: string;
  ownTools: ToolMap;
}): AgentWire =>
  defineWire({
    id,
    name,
    events: {
      SessionStart: { name: 'experimental.chat.system.transform', context: true },
      UserPromptSubmit: { name: 'chat.message', blocks: true, context: true },
      PreToolUse: { name: 'tool.execute.before', blocks: true, context: true },
      PostToolUse: { name: 'tool.execute.after', context: true },
      PreCompact: { name: 'experimental.session.compacting', context: true },
      Stop: { name: 'session.idle', blocks: true },
      SessionEnd: { name: 'dispose' },
      PostToolUseFailure: { name: 'message.part.updated', through: 'PostToolUse', context: true },
      PermissionRequest: { name: 'permission.asked', blocks: true },
      PostCompact: { name: 'session.compacted' },
      StopFailure: { name: 'session.error' },
      // The plugin tells the next four apart from the hooks above.
      Notification: { name: 'permission.asked:notification' },
      SubagentStart: { name: 'chat.message:subagent', context: true },
      SubagentStop: { name: 'session.idle:subagent', blocks: true },
      Interrupt: { name: 'session.error:aborted' },
    },
    // It cannot `ask`: version 1 lets no plugin raise a question, and version 2 says yes to one under `--auto`.
    answers: ['allow', 'rewrite'],
    compaction: true,
    tools: { ...sharedTools, ...ownTools },
    windowsShell,
    // The raw payload is `{ input, output }`, the arguments of a plugin's hook, with what the plugin knows of the session.
    reshape: (raw, event) => {
      const [input, output] = [asRecord(raw.input), asRecord(raw.output)];
      const parts = Array.isArray(output.parts) ? output.parts.map(asRecord) : undefined;
      return {
        input: undefined,
        output: undefined,
        session_id: raw.session_id ?? input.sessionID,
        prompt: parts?.flatMap((part) => (part.synthetic ? [] : (asText(part.text) ?? []))).join('\n'),
        tool_name: input.tool,
        tool_input: input.args ?? output.args,
        tool_use_id: input.callID,
        tool_response: event === 'PostToolUse' ? output : undefined,
      };
    },
    // An MCP tool is `<server>_<tool>`, and only the list of servers tells which underscore parts the two.
    mcpNameOf: (name, raw) => {
      const servers = Array.isArray(raw.mcp_servers) ? raw.mcp_servers.map(String) : [];
      // The longest name is tried first, as one server's name may start with another's.
      const server = servers
        .sort((a, b) => b.length - a.length)
        .find((candidate) => name.startsWith(`${candidate.replace(/[^\w-]/g, '_')}_`));
      return server && mcpToolName({ server, method: name.slice(server.length + 1) });
    },
    readShellResult: (response) => {
      const { output, metadata } = asRecord(response);
      return { stdout: asText(output), exitCode: asNumber(asRecord(metadata).exit) };
    },
  });
