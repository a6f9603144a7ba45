import type { Agent } from '../../domain/BrainAdapter';
import type { BrainWire, CallFacts } from '../../domain/BrainWire';
import { defineAgent } from '../defineAgent';
import { createDecoder, FAILS_AFTER_TOOL } from '../wire/decoder';
import { encodeAsClaude } from '../wire/replies';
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
  // version 2's name for the next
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

/** it takes the user's `SHELL`, and else PowerShell */
const windowsShell = (): CallFacts['shell'] => {
  const { SHELL = '' } = process.env;
  if (/\b(ba|z)?sh(\.exe)?$/i.test(SHELL)) return undefined;
  return /\bcmd(\.exe)?$/i.test(SHELL) ? 'cmd' : 'powershell';
};

/** the raw payload is `{ input, output }`, the arguments of a plugin's hook, with what the plugin knows of the session */
const decoderFor = (tools: ToolMap): BrainWire['decode'] =>
  createDecoder({
    tools,
    raisedAt: FAILS_AFTER_TOOL,
    windowsShell,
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
    // `<server>_<tool>`, where only the list of servers tells which underscore is meant
    mcpNameOf: (name, raw) => {
      const servers = Array.isArray(raw.mcp_servers) ? raw.mcp_servers.map(String) : [];
      // the longest first, as one server's name may start with another's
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

/** OpenCode, or a fork of it, which has its plugin hooks, and its tools beside some of its own */
export const defineLikeOpenCode = ({
  ownTools,
  ...identity
}: Pick<Agent, 'id' | 'name' | 'aliases' | 'versionTried'> & { ownTools: ToolMap }): Agent => {
  const tools = { ...sharedTools, ...ownTools };
  return defineAgent({
    ...identity,
    trust: 'none; --pure skips every plugin',
    needsNoTrust: true,
    nativeEvents: {
      SessionStart: 'experimental.chat.system.transform',
      UserPromptSubmit: 'chat.message',
      PreToolUse: 'tool.execute.before',
      PostToolUse: 'tool.execute.after',
      PreCompact: 'experimental.session.compacting',
      Stop: 'session.idle',
      SessionEnd: 'dispose',
      PostToolUseFailure: 'message.part.updated',
      PermissionRequest: 'permission.asked',
      PostCompact: 'session.compacted',
      StopFailure: 'session.error',
      // the plugin tells these from the hooks above
      Notification: 'permission.asked:notification',
      SubagentStart: 'chat.message:subagent',
      SubagentStop: 'session.idle:subagent',
      Interrupt: 'session.error:aborted',
    },
    raisedAt: FAILS_AFTER_TOOL,
    // not `ask`: version 1 lets no plugin raise a question, and version 2 says yes to one under `--auto`
    answers: ['allow', 'rewrite'],
    blockableEvents: ['UserPromptSubmit', 'PreToolUse', 'Stop', 'PermissionRequest', 'SubagentStop'],
    contextEvents: [
      'SessionStart',
      'UserPromptSubmit',
      'PreToolUse',
      'PostToolUse',
      'PostToolUseFailure',
      'PreCompact',
      'SubagentStart',
    ],
    mcp: true,
    compaction: true,
    tools,
    // the plugin acts on a verdict itself; this form serves `run opencode`, for debugging
    wire: { decode: decoderFor(tools), encode: encodeAsClaude },
  });
};
