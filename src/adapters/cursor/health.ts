import type { AgentHealth } from '../../domain/AgentHealth';

export const cursorHealth: AgentHealth = {
  program: 'cursor-agent',
  files: [
    { path: '~/.cursor/hooks.json', shape: 'flat', allowsComments: true },
    { path: '.cursor/hooks.json', shape: 'flat', allowsComments: true },
  ],
  events:
    'beforeShellExecution afterShellExecution beforeMCPExecution afterMCPExecution beforeReadFile afterFileEdit beforeTabFileRead afterTabFileEdit afterAgentResponse afterAgentThought workspaceOpen'.split(
      ' ',
    ),
  momentOf: {
    beforeShellExecution: 'PreToolUse',
    beforeMCPExecution: 'PreToolUse',
    beforeReadFile: 'PreToolUse',
    afterShellExecution: 'PostToolUse',
    afterMCPExecution: 'PostToolUse',
    afterFileEdit: 'PostToolUse',
  },
  rootVariables: ['CURSOR_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],
  timeoutUnit: 'seconds',
};
