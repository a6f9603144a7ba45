import { patchTool, shellTool, tool } from '../wire/tools';
import { defineLikeOpenCode } from './family';

export const opencode = defineLikeOpenCode({
  id: 'opencode',
  name: 'OpenCode',
  aliases: ['anomaly/opencode'],
  versionTried: '1.19.5',
  // the names that version 2 changed
  ownTools: {
    shell: shellTool('workdir'),
    patch: patchTool,
    subagent: tool('Agent', { agent: 'subagent_type' }),
  },
});
