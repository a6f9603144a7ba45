import type { HookContext, HookDefinition, HookResult } from '../../domain/HookDefinition';

export class HookTimeoutError extends Error {
  override readonly name = 'HookTimeoutError';
  readonly hookId: string;
  readonly timeoutMs: number;

  constructor(hookId: string, timeoutMs: number) {
    super(`timed out after ${timeoutMs} ms`);
    this.hookId = hookId;
    this.timeoutMs = timeoutMs;
  }
}

/** A longer delay makes a timer fire at once. */
export const MAX_DELAY = 2 ** 31 - 1;

interface Countdown {
  pause: () => void;
  resume: () => void;
}

/** Calls `onExpiry` when `limit` milliseconds have passed outside of pauses. */
export const startCountdown = (input: { limit: number; onExpiry: () => void }): Countdown => {
  let left = input.limit;
  let running: { since: number; timer: NodeJS.Timeout } | null = null;
  const resume = (): void => {
    running = { since: Date.now(), timer: setTimeout(input.onExpiry, Math.min(left, MAX_DELAY)) };
  };
  const pause = (): void => {
    if (!running) return;
    clearTimeout(running.timer);
    left -= Date.now() - running.since;
    running = null;
    // No timer fires while synchronous code overruns.
    if (left < 0) input.onExpiry();
  };
  resume();
  return { pause, resume };
};

interface Outcome {
  /** The run of the later hooks, if the handler started it. */
  rest: Promise<void> | null;
  /** The error is boxed, because a handler can throw `undefined`. */
  failure: { error: unknown } | null;
}

/** Gives the context as one handler sees it. Its writes to `results` count only while `isHeard`. */
const viewOf = (ctx: HookContext, isHeard: () => boolean): HookContext => {
  const results = new Proxy(ctx.results, {
    set: (list, key, value) => !isHeard() || Reflect.set(list, key, value),
    deleteProperty: (list, key) => !isHeard() || Reflect.deleteProperty(list, key),
  });
  return {
    ...ctx,
    get results(): HookResult[] {
      return results;
    },
    set results(list: HookResult[]) {
      results.splice(0, results.length, ...list);
    },
  };
};

/**
 * .what = runs one handler until it ends, throws or runs out of time; never rejects
 * .why = a handler cannot be stopped, so once its time is up, its `next` and its results are ignored
 */
export const runHandler = (input: {
  hook: HookDefinition;
  ctx: HookContext;
  limit: number;
  runRest: () => Promise<void>;
}): Promise<Outcome> =>
  new Promise((resolve) => {
    const { hook, limit } = input;
    let state: 'running' | 'ended' | 'expired' = 'running';
    let rest: Outcome['rest'] = null;

    const countdown = startCountdown({
      limit,
      onExpiry: () => {
        state = 'expired';
        resolve({ rest, failure: { error: new HookTimeoutError(hook.id, limit) } });
      },
    });

    const next = (): Promise<void> => {
      if (rest) return rest;
      countdown.pause();
      if (state !== 'running') return Promise.resolve();
      // The rest starts on a later tick, so that a long chain does not deepen the stack.
      rest = Promise.resolve()
        .then(input.runRest)
        .then(() => (state === 'running' ? countdown.resume() : undefined));
      return rest;
    };

    const end = (failure: Outcome['failure']): void => {
      countdown.pause();
      if (state === 'running') state = 'ended';
      resolve({ rest, failure });
    };

    const view = viewOf(input.ctx, () => state !== 'expired');
    new Promise((done) => done(hook.handler(view, next))).then(
      () => end(null),
      (error: unknown) => end({ error }),
    );
  });
