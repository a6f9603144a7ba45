import { opencode } from '../adapters/opencode/opencode';
import { createPlugin, type PluginContext } from '../adapters/opencode/plugin';
import { fireEvent } from './fireEvent';

const log = console.log;
let firing = 0;

/** what the generated plugin loads, as dist/opencode.js; it runs inside OpenCode's own process */
export const createOpenCodePlugin = (context: PluginContext): object =>
  createPlugin(context, async (event, raw) => {
    // a handler's log would get into the stream of `opencode run --format json`
    if (firing++ === 0) console.log = console.error;
    const { verdict } = await fireEvent({
      adapter: opencode,
      event,
      readRaw: () => raw,
      cwd: context.directory,
      ownsProcess: false,
    });
    if (--firing === 0) console.log = log;
    return verdict;
  });
