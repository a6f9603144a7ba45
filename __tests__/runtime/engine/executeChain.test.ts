import { jest } from '@jest/globals';
import {
  type EngineSettings,
  executeChain,
  type HookDefinition,
  type HookHandler,
  type HookResult,
  HookTimeoutError,
} from '../../../src/index';
import { AFTER, AGENT, blocking, marking, on, SHELL, sleep, throwing } from './fixtures';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

/** plays the chain, and then all that its handlers left behind */
const play = async (
  hooks: (HookHandler | HookDefinition)[],
  settings: EngineSettings = {},
  event = SHELL,
): Promise<HookResult[]> => {
  const ctx = { event, tool: AGENT, cwd: '/app', state: new Map(), results: [], startedAt: 0 };
  const chain = executeChain(
    hooks.map((hook, index) => (typeof hook === 'function' ? on(event.type, `h${index}`, hook) : hook)),
    ctx,
    { logLevel: 'silent', hookTimeout: 100, ...settings },
  );
  await jest.runAllTimersAsync();
  return chain;
};

const A = { context: 'a' };
const B = { context: 'b' };
const BLOCK = { blocked: true, reason: 'no' };
const warningOf = (id: string, cause = 'boom'): object => ({
  warning: expect.stringMatching(`"${id}".*${cause}`),
  error: expect.anything(),
});

describe('the order', () => {
  test('is by priority, 100 by default, and stable', async () => {
    const hooks = Object.entries({ a: 101, b: undefined, c: 100, d: 0 }).map(([id, priority]) =>
      on('shell:before', id, marking(id), { priority }),
    );
    expect((await play(hooks)).map(({ context }) => context)).toEqual(['d', 'b', 'c', 'a']);
  });

  test('comes back through each hook, with the shared state', async () => {
    const outer: HookHandler = async (ctx, next) => {
      await next();
      ctx.results = [...ctx.results, { context: String(ctx.state.get('key')) }];
    };
    expect(await play([outer, marking('a'), (ctx) => void ctx.state.set('key', 'b')])).toEqual([A, B]);
  });

  test('skips disabled and filtered hooks', async () => {
    const skipped = [{ enabled: false }, { filter: () => false }].map((fields) =>
      on('shell:before', 'x', blocking, fields),
    );
    expect(await play([...skipped, marking('a')])).toEqual([A]);
  });

  test('holds for 20,000 hooks without overflowing the stack', async () => {
    jest.useRealTimers();
    const hooks = Array.from({ length: 20_000 }, () => on('shell:before', 'x', (_ctx, next) => next()));
    const ctx = { event: SHELL, tool: AGENT, cwd: '/app', state: new Map(), results: [], startedAt: 0 };
    expect(await executeChain([...hooks, on('shell:before', 'a', marking('a'))], ctx, 5000)).toEqual([A]);
  });
});

describe('next()', () => {
  const slow: HookHandler = (ctx, next) => sleep(50).then(() => marking('a')(ctx, next));

  test.each<[string, HookHandler, HookResult[]]>([
    ['not called ends the chain', () => undefined, []],
    ['called after the handler ended does nothing', (_ctx, next) => void setTimeout(next, 1), []],
    ['called twice runs the rest once', (_ctx, next) => next().then(next), [A]],
    ['not awaited is still waited for', (_ctx, next) => void next(), [A]],
    ['runs nothing after a block', blocking, [BLOCK]],
  ])('%s', async (_name, handler, results) => {
    expect(await play([handler, slow])).toEqual(results);
  });
});

describe('a failure', () => {
  test('before next() is reported, and the rest still run', async () => {
    expect(await play([throwing, blocking])).toEqual([warningOf('h0'), BLOCK]);
  });

  test('after next() does not run the rest again', async () => {
    expect(await play([(_ctx, next) => next().then(throwing), marking('a')])).toEqual([A, warningOf('h0')]);
  });

  test('is neither blamed on an earlier hook nor swallowed by it', async () => {
    const catching: HookHandler = (_ctx, next) => next().catch(() => undefined);
    expect(await play([catching, marking('a'), throwing])).toEqual([A, warningOf('h2')]);
  });

  test('keeps a block that came before it', async () => {
    const handler: HookHandler = (ctx) => {
      ctx.results.push(BLOCK);
      throwing();
    };
    expect(await play([handler, marking('a')])).toEqual([BLOCK, warningOf('h0')]);
  });

  test.each([
    [throwing, 'boom'],
    [async () => throwing(), 'cannot be async'],
  ])("of a filter is the hook's own", async (filter, cause) => {
    const hook = on('shell:before', 'x', blocking, { filter: filter as () => never });
    expect(await play([hook, marking('a')])).toEqual([warningOf('x', cause), A]);
  });

  test('blocks under failMode closed, whatever was thrown', async () => {
    expect(await play([() => Promise.reject(), marking('a')], { failMode: 'closed' })).toEqual([
      { blocked: true, reason: expect.stringContaining('"h0"') },
    ]);
  });
});

describe('the time limit', () => {
  test('silences a hook that overran it', async () => {
    const late: HookHandler = (ctx, next) => sleep(120).then(() => blocking(ctx, next));
    const slow: HookHandler = (ctx, next) => sleep(80).then(() => marking('a')(ctx, next));
    const results = await play([late, slow]);
    expect(results).toEqual([warningOf('h0', 'timed out after 100 ms'), A]);
    expect(results[0]?.error).toBeInstanceOf(HookTimeoutError);
  });

  test('does not count the hooks after it', async () => {
    const slow: HookHandler = (_ctx, next) => sleep(80).then(next);
    expect(await play([slow, slow, slow, marking('a')])).toEqual([A]);
  });

  test('adds up the time before and after next()', async () => {
    const twice: HookHandler = (_ctx, next) =>
      sleep(60)
        .then(next)
        .then(() => sleep(60));
    expect(await play([twice, marking('a')])).toEqual([A, warningOf('h0', 'timed out')]);
  });

  test('notices synchronous code that overran it', async () => {
    const busy: HookHandler = (_ctx, next) => {
      jest.setSystemTime(Date.now() + 200);
      return next();
    };
    expect(await play([busy, marking('a')])).toEqual([warningOf('h0', 'timed out'), A]);
  });

  test('may be infinite', async () => {
    expect(await play([() => sleep(1000)], { hookTimeout: Number.POSITIVE_INFINITY })).toEqual([]);
  });

  test('leaves no timer', async () => {
    const handlers: HookHandler[] = [marking('a'), (_ctx, next) => void next(), throwing, () => undefined];
    const hooks = handlers.map((handler) => on('shell:before', 'x', handler));
    const ctx = { event: SHELL, tool: AGENT, cwd: '/app', state: new Map(), results: [], startedAt: 0 };
    await executeChain(hooks, ctx, { logLevel: 'silent' });
    expect(jest.getTimerCount()).toBe(0);
  });
});

test('an after-chain never blocks, even under failMode closed', async () => {
  expect(await play([blocking, throwing, marking('a')], { failMode: 'closed' }, AFTER)).toEqual([
    { blocked: false, reason: 'no' },
    warningOf('h1'),
    A,
  ]);
});
