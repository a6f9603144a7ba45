import type { AgentHealth } from '../../domain/AgentHealth';

export const codebuddyHealth: AgentHealth = {
  program: 'codebuddy',
  files: [
    { path: '~/.codebuddy/settings.json', allowsComments: true },
    { path: '.codebuddy/settings.json', allowsComments: true },
    { path: '.codebuddy/settings.local.json', allowsComments: true, isPersonal: true },
  ],
  // not bound: a tool that fails raises `PostToolUse`, and `Setup` comes with every start
  events: ['FileChanged', 'FinalStop', 'PostToolUseFailure', 'Setup', 'WorktreeCreate', 'WorktreeRemove'],
  rootVariables: ['CODEBUDDY_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],
  timeoutUnit: 'seconds',
  needsRootStart: true,
  switches: [[['disableAllHooks'], true]],
};
