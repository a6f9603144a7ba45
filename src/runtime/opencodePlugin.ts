// The plugin that opencode.json names. It runs inside OpenCode's own process.
import { opencode } from '../adapters/opencode/opencode';
import { createPlugin, type PluginContext } from '../adapters/opencode/plugin';
import { fireFromPlugin } from './fireFromPlugin';

/** the plugin of format 1 calls this by name, until a `sync` replaces it */
export const createOpenCodePlugin = (context: PluginContext): object =>
  createPlugin(context, (event, raw) => fireFromPlugin({ agent: opencode, event, raw, cwd: context.directory }));

export default { id: 'rhachet-hooks', server: async (context: PluginContext) => createOpenCodePlugin(context) };
