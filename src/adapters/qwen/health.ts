import type { AgentHealth } from '../../domain/AgentHealth';

// it has no `tools`, as its matchers take Claude Code's names, its own, and those that it shows
export const qwenHealth: AgentHealth = {
  program: 'qwen',
  files: [
    { path: '~/.qwen/settings.json', allowsComments: true },
    { path: '.qwen/settings.json', allowsComments: true },
  ],
  events: ['SessionDelete', 'TodoCompleted', 'TodoCreated'],
  rootVariables: ['QWEN_PROJECT_DIR', 'CLAUDE_PROJECT_DIR', 'GEMINI_PROJECT_DIR'],
  mergesCopies: true,
  needsRootStart: true,
  switches: [[['disableAllHooks'], true]],
};
