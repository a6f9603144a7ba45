import type { AgentSpec } from '../defineAgent';
import { defineLikeOpenCode, NEEDS_NO_TRUST } from '../opencode/family';
import { pluginList } from '../shared/planPluginList';
import { RUN } from '../shared/runtimeCommand';
import { processTool, shellTool, tool } from '../wire/tools';

export const wire = defineLikeOpenCode({
  id: 'kilo',
  name: 'Kilo Code',
  ownTools: {
    background_process: processTool('background_process', shellTool('workdir')),
    // Kilo offers these only in VS Code.
    notebook_read: tool('Read', { path: 'file_path' }),
    notebook_edit: tool('NotebookEdit', { path: 'notebook_path', source: 'new_source' }),
  },
});

export const describe = (): AgentSpec => ({
  aliases: ['kilocode', 'kilo-code'],
  program: 'kilo',
  versionTried: '7.7.7',
  ...NEEDS_NO_TRUST,
  scripts: { folders: ['.kilo/plugin', '.kilo/plugins', '.kilocode/plugin'], names: /\.[jt]s$/ },
  config: pluginList({
    settings: ['kilo.json', 'kilo.jsonc'],
    keys: ['plugin'],
    plugin: `./${RUN}-kilo`,
    // Kilo adds this key to a file that lacks it.
    header: { $schema: 'https://app.kilo.ai/config.json' },
    allowsComments: true,
    signs: ['.kilo/kilo.json', '.kilo/kilo.jsonc'],
  }),
});
