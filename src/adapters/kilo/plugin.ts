import type { PluginContext } from '../opencode/pluginApi';
import { createHooks, loadedFork } from '../opencode/pluginHooks';
import type { FireFromPlugin } from '../wire/plugins';
import { wire } from './kilo';

export const createPlugin = (fire: FireFromPlugin): object => ({
  id: 'rhachet-hooks-kilo',
  server: (context: PluginContext) => {
    loadedFork.name = wire.id;
    return createHooks(context, (event, raw) => fire({ agent: wire, event, raw, cwd: context.directory }));
  },
});
