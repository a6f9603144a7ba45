import { runInThisContext, Script } from 'node:vm';
import { codeOf } from '../../domain/errors';
import type { FlatConfig, HookDefinition } from '../../domain/HookDefinition';
import { findConfigFile } from '../../roles/code/loadConfig';
import { loadConfigFile } from '../../roles/code/loadConfigFile';
import { withDefaults } from '../engine/runChain';
import { HookTimeoutError, MAX_DELAY } from '../engine/runHandler';

const KEY = 'rhachet-hooks/call';
let script: Script | undefined;

/**
 * .what = calls a hook's function, and interrupts it if it has not returned within the limit
 * .why = no timer fires during an endless loop or a runaway regular expression, and only a script can be interrupted
 */
const callWithin = <T>(input: { hookId: string; limit: number }, call: () => T): T => {
  const { hookId, limit } = input;
  if (limit > MAX_DELAY) return call();
  // a test runner may have given this module another global object than scripts see
  runInThisContext('globalThis')[Symbol.for(KEY)] = call;
  script ??= new Script(`globalThis[Symbol.for('${KEY}')]()`);
  try {
    return script.runInThisContext({ timeout: Math.ceil(limit), displayErrors: false });
  } catch (error) {
    throw codeOf(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? new HookTimeoutError(hookId, limit) : error;
  }
};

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
