import { isAbsolute, join } from 'node:path';
import { likely } from '../../domain/Problem';
import { isOlderVersion } from '../../domain/values';
import type { AgentSpec } from '../defineAgent';
import { fromAnyFolder } from '../shared/runtimeCommand';
import { commandEntry, runtimeTable } from '../shared/runtimeTable';
import { inPowerShell } from '../wire/decoder';
import { defineWire, THROUGH_AFTER_TOOL } from '../wire/defineWire';
import { CLAUDE_DIALECT } from '../wire/dialects';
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
import { readApprovals } from './approvals';
import { readExitCode } from './readExitCode';

const PATCH = /(\*\*\* Begin Patch\r?\n.*?(?:\n[ \t]*\*\*\* End Patch|$))/s;
const CALLS_PROGRAM = /(?:^|[;&|({\n]|\b(?:then|do|else) )[ \t]*apply_?patch\b/;
const CD = /(?:^|[;&({\n])[ \t]*cd[ \t]+(?:"([^"]*)"|'([^']*)'|([^\s;&|]+))/g;

// Codex applies this one form itself, and raises an `apply_patch` event for it.
const OWN_OPENING =
  /^\s*(?:cd[ \t]+(?:"[^"]*"|'[^']*'|[^\s;&|]+)[ \t]*&&[ \t]*)?apply_?patch[ \t]*<<[ \t]*(['"]?)\w+\1\n$/;
const OWN_CLOSING = /^\n\w+\s*$/;

/** Finds the files of the patches that a command hands to the program `apply_patch`, which Codex puts on the PATH. */
const patchActionsIn = (command: string): ToolAction[] => {
  // The parts alternate between shell code and patches.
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

/** Codex gives a command's `workdir` as the payload's `cwd`. */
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

export const wire = defineWire({
  id: 'codex',
  name: 'Codex CLI',
  events: {
    SessionStart: { context: true },
    UserPromptSubmit: { blocks: true, context: true },
    PreToolUse: { blocks: true, context: true },
    PostToolUse: { context: true },
    PreCompact: {},
    Stop: { blocks: true },
    SessionEnd: {},
    PermissionRequest: { blocks: true },
    SubagentStart: { context: true },
    SubagentStop: { blocks: true },
    PostCompact: {},
    Interrupt: {},
    PostToolUseFailure: { ...THROUGH_AFTER_TOOL, context: true },
  },
  answers: ['rewrite'],
  compaction: true,
  tools,
  windowsShell: inPowerShell,
  readShellResult: (response, _action, raw) => ({
    stdout: asText(response),
    exitCode: readExitCode(raw),
  }),
  encode: ({ event, verdict: given }) => {
    // Codex takes a rewrite only beside an `allow`, which leaves its own approvals in force.
    const verdict = given.input ? { ...given, allow: true as const } : given;
    const reply = verdict.block && !losesExitCode() ? refusal : jsonReply;
    return reply(claudeAnswerOf({ event, verdict }), verdict);
  },
});

export const describe = (): AgentSpec => ({
  aliases: ['codex-cli', 'openai/codex'],
  program: 'codex',
  versionTried: '0.177.4',
  oldestVersion: '0.142.5',
  trust: 'trust the project, then approve each entry in /hooks; unapproved ones are skipped in silence',
  readTrust: readApprovals,
  dialectAt: () => ({
    ...CLAUDE_DIALECT,
    toolKeys: {
      Bash: 'command',
      apply_patch: 'command',
      Write: 'command',
      Edit: 'command',
      MultiEdit: 'command',
    },
    needsReason: true,
  }),
  files: [
    { path: '~/.codex/config.toml' },
    { path: '~/.codex/hooks.json' },
    { path: '.codex/config.toml' },
    {
      path: '.codex/hooks.json',
      isHome: true,
      rejectsBom: true,
      topKeys: ['hooks', 'description'],
      shapes: { string: 'description' },
    },
  ],
  unreadFiles: ['.codex/hooks/hooks.json'],
  plugins: {
    kind: 'plugin',
    manifest: '.codex-plugin/plugin.json',
    manifestHooks: 'replaces',
    wrapsInline: true,
    hookFile: { rejectsBom: true, topKeys: ['hooks', 'description'] },
    marketplace: '.agents/plugins/marketplace.json',
    variables: ['PLUGIN_ROOT', 'CLAUDE_PLUGIN_ROOT'],
  },
  otherTools: ['Write', 'Edit', 'Agent', 'update_plan', 'view_image'],
  separators: '|',
  strictEntries: { cost: 'file', numbers: ['timeout'] },
  timeoutUnit: 'seconds',
  switches: [
    [['features', 'hooks'], false],
    [['features', 'codex_hooks'], false],
  ],
  judgeVersion: (version) =>
    isOlderVersion(version, '0.166.0')
      ? [
          likely(
            'agent-outdated',
            `version ${version} may not tell hooks in which folder a command runs, so a guard can misjudge a relative path`,
            'upgrade it to 0.166.0 or later',
          ),
        ]
      : [],
  config: runtimeTable({
    locate: fromAnyFolder,
    // A changed entry loses its approval, so the entries have no matcher, which would change with the roles.
    approval: 'each teammate approves it in /hooks',
    entryOf: (input) => ({
      // Codex warns at each start if these events have a longer timeout.
      ...commandEntry(['SessionEnd', 'Interrupt'].includes(input.event) ? { ...input, seconds: 3 } : input),
      statusMessage: `rhachet-hooks: this project's ${input.nativeEvent} hooks`,
      // By default, Codex cuts an entry's context at about 2,500 tokens.
      ...(wire.events[input.event]?.context && { additionalContextLimit: 0 }),
      ...(input.failsClosed && { onFailure: 'block' }),
    }),
  }),
});
