import type { AgentHealth } from '../../domain/AgentHealth';

export const kiloHealth: AgentHealth = {
  program: 'kilo',
  files: [],
  scripts: { folders: ['.kilo/plugin', '.kilo/plugins', '.kilocode/plugin'], names: /\.[jt]s$/ },
};
