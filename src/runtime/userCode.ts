// This becomes dist/userCode.js. It stays in the installed package, since a team's own code needs the install anyway.

import { isBuiltin, syncBuiltinESMExports } from 'node:module';
import { runInThisContext, Script } from 'node:vm';
import { Worker } from 'node:worker_threads';
import { codeOf } from '../domain/errors';
import type { FlatConfig, HookDefinition } from '../domain/HookDefinition';
import { isRecord, once } from '../domain/values';
import { findConfigFile } from '../roles/code/loadConfig';
import { loadConfigFile } from '../roles/code/loadConfigFile';
import type { Supervisor } from '../roles/code/ModuleGraph';
import { withDefaults } from './engine/runChain';
import { HookTimeoutError, MAX_DELAY } from './engine/runHandler';

export { importUserModule } from '../roles/code/ModuleGraph';

const KEY = 'rhachet-hooks/call';
let script: Script | undefined;

/**
 * .what = calls a user's function, and interrupts it if it has not returned within the limit
 * .why = no timer fires during an endless loop or a runaway regular expression, and only a script can be interrupted
 */
const callWithin = <T>(input: { limit: number; overrun: () => Error }, call: () => T): T => {
  const { limit, overrun } = input;
  if (limit > MAX_DELAY) return call();
  // A test runner may have given this module another global object than scripts see.
  runInThisContext('globalThis')[Symbol.for(KEY)] = call;
  script ??= new Script(`globalThis[Symbol.for('${KEY}')]()`);
  try {
    return script.runInThisContext({ timeout: Math.ceil(limit), displayErrors: false });
  } catch (error) {
    throw codeOf(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? overrun() : error;
  }
};

const WATCH = `
const { beats, limit } = require('node:worker_threads').workerData;
for (;;) {
  const seen = Atomics.load(beats, 0);
  if (Atomics.wait(beats, 0, seen, limit) !== 'timed-out' || seen === 0 || Atomics.load(beats, 0) !== seen) continue;
  const session = new (require('node:inspector').Session)();
  session.connectToMainThread();
  session.post('Runtime.terminateExecution');
  session.disconnect();
}`;

interface Watchdog {
  /** Calls a user's function under the limit, and goes on watching if it gives a promise. */
  guard<T>(overrun: () => Error, call: () => T): T;
  rest(): void;
}

/**
 * .what = a thread that interrupts this one when it has not shown a sign of life for a hook's whole time limit
 * .why = `callWithin` covers a handler only up to its first `await`. After an interrupt, the hook's own timer fires.
 */
const createWatchdog = (limit: number): Watchdog => {
  // The value is 0 while no handler runs.
  const beats = new Int32Array(new SharedArrayBuffer(4));
  let count = 0;
  const beat = (): void => void Atomics.store(beats, 0, ++count);
  const start = once(() => {
    new Worker(WATCH, {
      eval: true,
      execArgv: [],
      stdout: true,
      stderr: true,
      workerData: { beats, limit: limit + 200 },
    })
      .on('error', () => undefined)
      .unref();
    setInterval(() => Atomics.load(beats, 0) && beat(), 100).unref();
  });
  return {
    guard: (overrun, call) => {
      beat();
      const result = callWithin({ limit, overrun }, call);
      if (result instanceof Promise) start();
      return result;
    },
    rest: () => void Atomics.store(beats, 0, 0),
  };
};

export interface ProjectConfig extends FlatConfig {
  /** Call this after each run of the config's hooks, so that nothing else is interrupted. */
  rest?(): void;
}

/**
 * A hook that never returns would hold back every other verdict, until the agent gives up and lets the action
 * through.
 */
const interruptible = ({ hooks, settings }: FlatConfig): ProjectConfig => {
  const limit = withDefaults(settings).hookTimeout;
  const watchdog = createWatchdog(limit);
  const guarded = <T>(hookId: string, call: () => T): T =>
    watchdog.guard(() => new HookTimeoutError(hookId, limit), call);
  return {
    settings,
    rest: watchdog.rest,
    hooks: hooks.map(
      (hook): HookDefinition => ({
        ...hook,
        filter: hook.filter && ((event) => guarded(hook.id, () => hook.filter?.(event) as boolean)),
        // The handler runs on a turn of its own, since an interrupt also drops every other promise job that is queued.
        handler: (ctx, next) =>
          new Promise((resolve) => setImmediate(resolve)).then(() =>
            guarded(hook.id, () => hook.handler(ctx, next)),
          ),
      }),
    ),
  };
};

const withoutStdout = (stdio: unknown): unknown => {
  if (stdio === 'inherit') return [0, 2, 2];
  if (!Array.isArray(stdio)) return stdio;
  return stdio.map((stream, fd) => (stream === 1 || (fd === 1 && stream === 'inherit') ? 2 : stream));
};

/** Our stdout is the answer, which a child's output would void. So a child that inherits it gets stderr instead. */
const divertChildren = once(() => {
  const children = process.getBuiltinModule('node:child_process');
  for (const name of ['spawn', 'spawnSync', 'execSync', 'execFileSync'] as const) {
    const original = children[name] as (...args: unknown[]) => unknown;
    const diverted = (...args: unknown[]): unknown =>
      original(
        ...args.map((arg) =>
          isRecord(arg) && arg.stdio ? { ...arg, stdio: withoutStdout(arg.stdio) } : arg,
        ),
      );
    Object.assign(children, { [name]: diverted });
  }
  syncBuiltinESMExports();
});

const mayStartChildren = (specifier: string): boolean =>
  isBuiltin(specifier) ? specifier.endsWith('child_process') : specifier !== 'rhachet-hooks';

const LOAD_SECONDS = 10;

/** The config loads under a time limit, since the guards wait for it, and its top level may loop or never settle. */
export const loadProjectConfig = async (root: string): Promise<ProjectConfig> => {
  const file = findConfigFile(root);
  if (!file) throw new Error('the lock file lists its hooks, but it is gone: run `rhachet-hooks sync`');
  const overrun = (): Error => new Error(`it did not load within ${LOAD_SECONDS} s`);
  const watchdog = createWatchdog(LOAD_SECONDS * 1000);
  const supervisor: Supervisor = {
    run: (topLevel) => watchdog.guard(overrun, topLevel),
    // That module is slow to load, so this waits for an import that could start a child.
    beforeLoading: (specifier) => mayStartChildren(specifier) && divertChildren(),
  };
  let timer: NodeJS.Timeout | undefined;
  try {
    const late = new Promise<never>((_resolve, reject) => {
      timer = setTimeout(() => reject(overrun()), LOAD_SECONDS * 1000);
    });
    return interruptible(await Promise.race([loadConfigFile({ file, root, supervisor }), late]));
  } finally {
    clearTimeout(timer);
    watchdog.rest();
  }
};
