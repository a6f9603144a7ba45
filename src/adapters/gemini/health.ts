import { dirname } from 'node:path';
import type { AgentHealth } from '../../domain/AgentHealth';
import { ancestorsOf } from '../../support/paths';

export const geminiHealth: AgentHealth = {
  program: 'gemini',
  files: [
    { path: '~/.gemini/settings.json', allowsComments: true },
    { path: '.gemini/settings.json', allowsComments: true, rejectsBom: true },
  ],
  events: ['PreCompress', 'BeforeModel', 'AfterModel', 'BeforeToolSelection'],
  tools:
    'activate_skill ask_user enter_plan_mode exit_plan_mode glob google_web_search grep_search invoke_agent list_directory read_file read_many_files replace run_shell_command web_fetch write_file write_todos'.split(
      ' ',
    ),
  toolFor: {
    Bash: 'run_shell_command',
    Write: 'write_file',
    Edit: 'replace',
    MultiEdit: 'replace',
    Read: 'read_file',
    Grep: 'grep_search',
    WebFetch: 'web_fetch',
  },
  rootVariables: ['GEMINI_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],
  quotesVariables: true,
  timeoutUnit: 'milliseconds',
  mergesCopies: true,
  needsRootStart: true,
  switches: [[['hooksConfig', 'enabled'], false]],
  disabledList: ['hooksConfig', 'disabled'],
  readTrust: ({ root, read }) => {
    const trusted = Object.entries(read('~/.gemini/trustedFolders.json')).flatMap(([folder, level]) =>
      level === 'DO_NOT_TRUST' ? [] : level === 'TRUST_PARENT' ? dirname(folder) : folder,
    );
    return ancestorsOf(root).some((folder) => trusted.includes(folder))
      ? null
      : 'start it here, and trust the folder';
  },
};
