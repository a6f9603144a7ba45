import { AGENT_EVENTS, EVENTS } from '../../domain/events';
import { CLAUDE_TOOLS } from '../../domain/matcher';
import { CLAUDE_PLUGIN } from '../../domain/plugin';
import { isRecord } from '../../domain/values';
import { ancestorsOf } from '../../support/paths';
import type { AgentSpec } from '../defineAgent';
import type { TableEntry } from '../table/HookTable';
import { findExitCode } from '../wire/decoder';
import { defineWire } from '../wire/defineWire';
import { CLAUDE_DIALECT } from '../wire/dialects';
import { asRecord, asText, tool } from '../wire/tools';
import { staysAtRoot } from './anchor';
import { CLAUDE_SETTINGS, claudeConfig } from './config';
import { judgePlugins } from './judgePlugins';
import { SETTING_SHAPES } from './settingShapes';
import { judgeVersion } from './versions';
import { problemOf } from './vetSettings';

const tools = Object.fromEntries(
  [...CLAUDE_TOOLS, 'Monitor', 'PowerShell'].map((name) => [name, tool(name)]),
);

const CONTEXT_EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
];

export const wire = defineWire({
  id: 'claudecode',
  name: 'Claude Code',
  events: Object.fromEntries(
    AGENT_EVENTS.map((event) => [
      event,
      {
        blocks: EVENTS[event].blocks !== null,
        context: CONTEXT_EVENTS.includes(event),
        contextLimit: 10_000,
      },
    ]),
  ),
  answers: ['ask', 'allow', 'rewrite'],
  compaction: true,
  tools,
  readShellResult: (response) => {
    // A command that fails raises another event, whose result is only a text.
    if (typeof response === 'string') return { exitCode: findExitCode(response, /^Exit code (\d+)/) };
    const { stdout, stderr, interrupted, backgroundTaskId, returnCodeInterpretation } = asRecord(response);
    const hasSucceeded = !interrupted && !backgroundTaskId && !returnCodeInterpretation;
    return { stdout: asText(stdout), stderr: asText(stderr), exitCode: hasSucceeded ? 0 : undefined };
  },
});

export const describe = (): AgentSpec => ({
  aliases: ['claude', 'claude-code', 'anthropic/claude/code'],
  program: 'claude',
  versionTried: '2.1.358',
  oldestVersion: '2.1.100',
  trust: 'accept the trust dialog, and start it at the project root',
  readTrust: ({ root, mainRoot, read }) => {
    const { projects } = read('~/.claude.json');
    const isTrusted = (folder: string): boolean => {
      const project = isRecord(projects) && projects[folder.replaceAll('\\', '/')];
      return isRecord(project) && project.hasTrustDialogAccepted === true;
    };
    return [root, mainRoot].flatMap((folder) => ancestorsOf(folder)).some(isTrusted)
      ? null
      : 'start it here, and accept the trust dialog';
  },
  dialectAt: () => ({ ...CLAUDE_DIALECT, sendsAbsolutePaths: true }),
  files: [
    { path: '~/.claude/settings.json', shapes: SETTING_SHAPES },
    { path: CLAUDE_SETTINGS, isHome: true, shapes: SETTING_SHAPES },
    { path: '.claude/settings.local.json', isPersonal: true, shapes: SETTING_SHAPES },
  ],
  unreadFiles: ['.claude/hooks.json', '.claude/hooks/hooks.json'],
  plugins: CLAUDE_PLUGIN,
  judgePlugins,
  otherTools:
    'Artifact BashOutput CronCreate CronDelete CronList ExitWorktree KillShell LS LSP NotebookRead SendMessage SlashCommand TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TeamCreate TeamDelete TodoRead ToolSearch Workflow'.split(
      ' ',
    ),
  separators: '|,',
  rootVariables: ['CLAUDE_PROJECT_DIR'],
  followsCd: { unless: staysAtRoot },
  timeoutUnit: 'seconds',
  mergesCopies: true,
  usesPlainShell: true,
  needsRootStart: true,
  switches: [[['disableAllHooks'], true]],
  vetEntry: (entry) => problemOf(entry as TableEntry),
  judgeVersion,
  readsEnvFile: true,
  config: claudeConfig,
});
