import type { AgentHealth } from '../../domain/AgentHealth';

export const opencodeHealth: AgentHealth = {
  program: 'opencode',
  files: [],
  scripts: { folders: ['.opencode/plugin', '.opencode/plugins'], names: /\.[jt]s$/ },
};
