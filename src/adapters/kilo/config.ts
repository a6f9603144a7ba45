import { pluginList } from '../shared/planPluginList';
import { RUN } from '../shared/runtimeCommand';

export const kiloConfig = pluginList({
  settings: ['kilo.json', 'kilo.jsonc'],
  keys: ['plugin'],
  plugin: `./${RUN}-kilo`,
  // it adds this key to a file that lacks it
  header: { $schema: 'https://app.kilo.ai/config.json' },
  allowsComments: true,
  signs: ['.kilo/kilo.json', '.kilo/kilo.jsonc'],
  signFolder: '.kilo/plugin',
});
