import type { AgentSpec } from '../defineAgent';
import { patchTool, shellTool, tool } from '../wire/tools';
import { opencodeConfig } from './config';
import { defineLikeOpenCode, NEEDS_NO_TRUST } from './family';

export const wire = defineLikeOpenCode({
  id: 'opencode',
  name: 'OpenCode',
  // Version 2 renamed these tools.
  ownTools: {
    shell: shellTool('workdir'),
    patch: patchTool,
    subagent: tool('Agent', { agent: 'subagent_type' }),
  },
});

export const describe = (): AgentSpec => ({
  aliases: ['anomaly/opencode'],
  program: 'opencode',
  versionTried: '1.19.5',
  oldestVersion: '1.17.11',
  ...NEEDS_NO_TRUST,
  scripts: { folders: ['.opencode/plugin', '.opencode/plugins'], names: /\.[jt]s$/ },
  config: opencodeConfig,
});
