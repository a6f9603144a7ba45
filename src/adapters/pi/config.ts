import { pluginList } from '../shared/planPluginList';
import { RUN } from '../shared/runtimeCommand';

export const piConfig = pluginList({
  settings: ['.pi/settings.json'],
  keys: ['extensions'],
  plugin: `../${RUN}-pi`,
  signFolder: '.pi/extensions',
});
