import type { FireFromPlugin } from '../wire/plugins';
import { wire } from './opencode';
import type { Fire, PluginContext } from './pluginApi';
import { createHooks, loadedFork } from './pluginHooks';
import { setUpHooks } from './version2';
import type { SetupContext } from './version2Api';

/** Version 1 calls `server`, and version 2 `setup`. */
export const createPlugin = (fire: FireFromPlugin): object => {
  const fireIn =
    (cwd: string): Fire =>
    async (event, raw) =>
      loadedFork.name
        ? { block: null, context: null, warning: null }
        : fire({ agent: wire, event, raw, cwd });
  return {
    id: 'rhachet-hooks',
    server: (context: PluginContext) => createHooks(context, fireIn(context.directory)),
    setup: (context: SetupContext) => setUpHooks(context, fireIn(context.location.directory)),
  };
};
