import type { AgentHealth } from '../../domain/AgentHealth';
import { CLAUDE_TOOLS } from '../../domain/matcher';
import { isRecord } from '../../domain/values';
import { ancestorsOf } from '../../support/paths';
import type { TableEntry } from '../table/HookTable';
import { judgeVersion } from './versions';
import { problemOf } from './vetSettings';

export const claudecodeHealth: AgentHealth = {
  program: 'claude',
  files: [
    { path: '~/.claude/settings.json' },
    { path: '.claude/settings.json' },
    { path: '.claude/settings.local.json', isPersonal: true },
  ],
  tools: [
    ...CLAUDE_TOOLS,
    ...'Artifact BashOutput CronCreate CronDelete CronList ExitWorktree KillShell LS LSP Monitor NotebookRead PowerShell SendMessage SlashCommand TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TeamCreate TeamDelete TodoRead ToolSearch Workflow'.split(
      ' ',
    ),
  ],
  separators: '|,',
  rootVariables: ['CLAUDE_PROJECT_DIR'],
  timeoutUnit: 'seconds',
  mergesCopies: true,
  usesPlainShell: true,
  needsRootStart: true,
  switches: [[['disableAllHooks'], true]],
  vetEntry: (entry) => problemOf(entry as TableEntry),
  judgeVersion,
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
};
