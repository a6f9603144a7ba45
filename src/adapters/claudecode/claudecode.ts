import { AGENT_EVENTS, EVENTS } from '../../domain/events';
import { CLAUDE_TOOLS } from '../../domain/matcher';
import { defineAgent, sameNames } from '../defineAgent';
import { createDecoder, findExitCode } from '../wire/decoder';
import { encodeAsClaude } from '../wire/replies';
import { asRecord, asText, tool } from '../wire/tools';

const tools = Object.fromEntries(
  [...CLAUDE_TOOLS, 'Monitor', 'PowerShell'].map((name) => [name, tool(name)]),
);

export const claudecode = defineAgent({
  id: 'claudecode',
  name: 'Claude Code',
  aliases: ['claude', 'claude-code', 'anthropic/claude/code'],
  versionTried: '2.1.358',
  trust: 'accept the trust dialog, and start it at the project root',
  nativeEvents: sameNames(...AGENT_EVENTS),
  blockableEvents: AGENT_EVENTS.filter((event) => EVENTS[event].blocks),
  answers: ['ask', 'allow', 'rewrite'],
  contextEvents: ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'PostToolUseFailure'],
  readsEnvFile: true,
  mcp: true,
  compaction: true,
  runsCommandsItself: true,
  contextLimits: Object.fromEntries(AGENT_EVENTS.map((event) => [event, 10_000])),
  tools,
  wire: {
    decode: createDecoder({
      tools,
      readShellResult: (response) => {
        // a command that fails raises another event, which has only a text
        if (typeof response === 'string') return { exitCode: findExitCode(response, /^Exit code (\d+)/) };
        const { stdout, stderr, interrupted, backgroundTaskId, returnCodeInterpretation } =
          asRecord(response);
        const hasSucceeded = !interrupted && !backgroundTaskId && !returnCodeInterpretation;
        return { stdout: asText(stdout), stderr: asText(stderr), exitCode: hasSucceeded ? 0 : undefined };
      },
    }),
    encode: encodeAsClaude,
  },
});
