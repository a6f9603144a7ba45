import type { FlatConfig, HookDefinition } from '../../domain/HookDefinition';
import { findConfigFile } from '../../roles/code/findConfigFile';
import { loadConfigFile } from '../../roles/code/loadConfigFile';
import { callWithin } from '../engine/callWithin';
import { withDefaults } from '../engine/withDefaults';

const LOAD_SECONDS = 10;

/** a hook that never returns would hold back every other verdict, until the agent gives up and lets the action through */
const interruptible = ({ hooks, settings }: FlatConfig): FlatConfig => ({
  settings,
  hooks: hooks.map((hook): HookDefinition => {
    const time = { hookId: hook.id, limit: withDefaults(settings).hookTimeout };
    return {
      ...hook,
      filter: hook.filter && ((event) => callWithin(time, () => hook.filter?.(event) as boolean)),
      handler: (ctx, next) => callWithin(time, () => hook.handler(ctx, next)),
    };
  }),
});

/** under a time limit, as a top-level await may never settle */
export const loadProjectConfig = (root: string): Promise<FlatConfig> =>
  new Promise((resolve, reject) => {
    const file = findConfigFile(root);
    if (!file) throw new Error('the lock file lists its hooks, but it is gone: run `rhachet-hooks sync`');
    const timer = setTimeout(
      () => reject(new Error(`it did not load within ${LOAD_SECONDS} s`)),
      LOAD_SECONDS * 1000,
    );
    loadConfigFile({ file, root })
      .then(interruptible)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
