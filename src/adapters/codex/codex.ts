import { isAbsolute, join } from 'node:path';
import { defineAgent, sameNames } from '../defineAgent';
import { createDecoder, FAILS_AFTER_TOOL, inPowerShell } from '../wire/decoder';
import { claudeAnswerOf, jsonReply, losesExitCode, refusal } from '../wire/replies';
import {
  asRecord,
  asText,
  patchTool,
  splitPatch,
  type ToolAction,
  type ToolMap,
  type ToolSpec,
  tool,
} from '../wire/tools';
import { readExitCode } from './readExitCode';

const PATCH = /(\*\*\* Begin Patch\r?\n.*?(?:\n[ \t]*\*\*\* End Patch|$))/s;
const CALLS_PROGRAM = /(?:^|[;&|({\n]|\b(?:then|do|else) )[ \t]*apply_?patch\b/;
const CD = /(?:^|[;&({\n])[ \t]*cd[ \t]+(?:"([^"]*)"|'([^']*)'|([^\s;&|]+))/g;

// Codex applies this one form itself, and raises an `apply_patch` event for it
const OWN_OPENING =
  /^\s*(?:cd[ \t]+(?:"[^"]*"|'[^']*'|[^\s;&|]+)[ \t]*&&[ \t]*)?apply_?patch[ \t]*<<[ \t]*(['"]?)\w+\1\n$/;
const OWN_CLOSING = /^\n\w+\s*$/;

/** the files of the patches that a command hands to the program `apply_patch`, which Codex puts on the PATH */
const patchActionsIn = (command: string): ToolAction[] => {
  // shell code and patches take turns
  const parts = command.split(PATCH);
  const code = parts.filter((_part, index) => index % 2 === 0);
  const [opening = '', closing = ''] = code;
  if (code.length === 1 || !code.some((part) => CALLS_PROGRAM.test(part))) return [];
  if (code.length === 2 && OWN_OPENING.test(opening) && OWN_CLOSING.test(closing)) return [];

  let cwd = '.';
  return parts.flatMap((part, index) => {
    if (index % 2 === 1) return splitPatch(part).map((action) => ({ ...action, cwd }));
    for (const [, ...spellings] of part.matchAll(CD)) {
      const folder = spellings.join('');
      cwd = isAbsolute(folder) ? folder : join(cwd, folder);
    }
    return [];
  });
};

/** Codex gives a command's `workdir` as the payload's `cwd` */
const codexShell: ToolSpec = {
  names: ['Bash'],
  translate: (given) => {
    const input = asRecord(given);
    return [{ tool: 'Bash', input, asNativeInput: asRecord }, ...patchActionsIn(asText(input.command) ?? '')];
  },
};

const tools: ToolMap = {
  Bash: codexShell,
  apply_patch: patchTool,
  spawn_agent: tool('Agent', { message: 'prompt' }),
};

export const codex = defineAgent({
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
    'PermissionRequest',
    'SubagentStart',
    'SubagentStop',
    'PostCompact',
    'Interrupt',
  ),
  blockableEvents: ['UserPromptSubmit', 'PreToolUse', 'Stop', 'PermissionRequest', 'SubagentStop'],
  raisedAt: FAILS_AFTER_TOOL,
  answers: ['rewrite'],
  contextEvents: [
    'SessionStart',
    'UserPromptSubmit',
    'PreToolUse',
    'PostToolUse',
    'PostToolUseFailure',
    'SubagentStart',
  ],
  mcp: true,
  compaction: true,
  tools,
  wire: {
    decode: createDecoder({
      tools,
      raisedAt: FAILS_AFTER_TOOL,
      windowsShell: inPowerShell,
      readShellResult: (response, _action, raw) => ({
        stdout: asText(response),
        exitCode: readExitCode(raw),
      }),
    }),
    encode: ({ event, verdict: given }) => {
      // it takes a rewrite only beside an `allow`, which leaves its own approvals in force
      const verdict = given.input ? { ...given, allow: true as const } : given;
      const reply = verdict.block && !losesExitCode() ? refusal : jsonReply;
      return reply(claudeAnswerOf({ event, verdict }), verdict);
    },
  },
});
