import { runInThisContext, Script } from 'node:vm';
import { codeOf } from '../../domain/errors';
import { HookTimeoutError } from './HookTimeoutError';
import { MAX_DELAY } from './startCountdown';

const KEY = 'rhachet-hooks/call';
let script: Script | undefined;

/**
 * .what = calls a hook's function, and interrupts it if it has not returned within the limit
 * .why = no timer fires during an endless loop or a runaway regular expression, and only a script can be interrupted
 */
export const callWithin = <T>(input: { hookId: string; limit: number }, call: () => T): T => {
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
