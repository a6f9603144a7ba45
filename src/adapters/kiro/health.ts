import type { AgentHealth } from '../../domain/AgentHealth';

export const kiroHealth: AgentHealth = {
  program: 'kiro-cli',
  files: [{ path: '.kiro/hooks/*.json', shape: 'list' }],
  events:
    'PreCompact PostCompact PreTaskExec PostTaskExec PostFileCreate PostFileSave PostFileDelete Manual'.split(
      ' ',
    ),
  timeoutUnit: 'seconds',
};
