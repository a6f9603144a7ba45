import type { AgentHealth } from '../../domain/AgentHealth';

export const droidHealth: AgentHealth = {
  program: 'droid',
  files: [
    { path: '~/.factory/settings.json', allowsComments: true },
    { path: '~/.factory/hooks.json', key: null },
    { path: '.factory/settings.json', allowsComments: true },
    { path: '.factory/hooks.json', key: null, rejectsBom: true },
  ],
  tools:
    'ApplyPatch Create Edit Execute FetchUrl Glob Grep LS MultiEdit Read Skill Task TodoWrite WebSearch'.split(
      ' ',
    ),
  toolFor: { Bash: 'Execute', Write: 'Create', WebFetch: 'FetchUrl' },
  rootVariables: ['FACTORY_PROJECT_DIR', 'DROID_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],
  timeoutUnit: 'seconds',
  usesPlainShell: true,
};
