import { type HookDefinition, HookEngine, type HookEvent, type HookHandler, hook } from '../../../src/index';
import { PRODUCT, TestProject } from '../../harness/TestProject';
import { AFTER, AGENT, blocking, marking, on, SHELL, TOOL, writeOf } from './fixtures';

const marksOf = async (hooks: HookDefinition[], events: HookEvent[]): Promise<unknown[]> =>
  (await new HookEngine({ hooks }).emitAll(events, AGENT)).map(({ context, reason }) => context ?? reason);

const markingEvent: HookHandler = (ctx, next) =>
  marking('path' in ctx.event ? ctx.event.path : ctx.event.type)(ctx, next);

describe('the registry', () => {
  test('registers, replaces by id, lists and unregisters', () => {
    const [a, b, newer] = [
      on('shell:before', 'a', blocking),
      on('file:read', 'b', blocking),
      on('file:read', 'a', blocking),
    ];
    const engine = new HookEngine();
    engine.registerAll([a, b]);
    expect(engine.getHooks('file:read')).toEqual([b]);
    engine.register(newer);
    expect(engine.getHooks()).toEqual([newer, b]);
    engine.unregister('a');
    expect(engine.getHooks()).toEqual([b]);
  });

  test('keeps every hook that has no id', async () => {
    const hooks = ['a', 'b'].map((mark) => hook('before', ['shell:before'], marking(mark)).build());
    expect(await marksOf(hooks, [SHELL])).toEqual(['a', 'b']);
  });

  test("puts presets first, at any depth, under the config's own settings", () => {
    const preset = { hooks: [on('shell:before', 'a', blocking)], settings: { hookTimeout: 1, cwd: '/a' } };
    const engine = new HookEngine({
      hooks: [on('shell:before', 'b', blocking)],
      extends: [{ extends: [preset] }, preset],
      settings: { cwd: '/b', hookTimeout: undefined },
    });
    expect(engine.getHooks().map(({ id }) => id)).toEqual(['a', 'b']);
    expect(engine.getSettings()).toEqual({ hookTimeout: 1, cwd: '/b', failMode: 'open', logLevel: 'warn' });
  });
});

test('isBlocked gives the verdict on a before-event only', async () => {
  const engine = new HookEngine({
    hooks: [on('shell:before', 'a', blocking), on('shell:after', 'b', blocking)],
  });
  expect(await Promise.all([SHELL, TOOL, AFTER].map((event) => engine.isBlocked(event, AGENT)))).toEqual([
    { blocked: true, reason: 'no' },
    { blocked: false },
    { blocked: false },
  ]);
});

describe('the events of one native call', () => {
  const guard = on('shell:before', 'guard', blocking, { priority: 1 });

  test('run general first, at equal priority', async () => {
    const hooks = [on('shell:before', 'a', markingEvent), on('tool:before', 'b', markingEvent)];
    expect(await marksOf(hooks, [TOOL, SHELL])).toEqual(['tool:before', 'shell:before']);
  });

  test('reach a hook on both once, as the most specific that passes its filter', async () => {
    const both = on(['tool:before', 'shell:before'], 'a', markingEvent);
    const picky = { ...both, id: 'b', filter: ({ type }: HookEvent) => type === 'tool:before' };
    expect(await marksOf([both, picky], [TOOL, SHELL])).toEqual(['tool:before', 'shell:before']);
  });

  test('reach a hook once for each file of a patch', async () => {
    const both = on(['tool:before', 'file:write'], 'a', markingEvent);
    expect(await marksOf([both], [TOOL, writeOf('/a'), writeOf('/b')])).toEqual(['/a', '/b']);
  });

  test('reach a guard before a later hook on the general event, which its block ends', async () => {
    expect(await marksOf([on('tool:before', 'a', markingEvent), guard], [TOOL, SHELL])).toEqual(['no']);
  });

  test('reach a guard even when an earlier hook on the general event does not call next()', async () => {
    const hooks = [() => undefined, markingEvent].map((handler, index) =>
      on('tool:before', `h${index}`, handler, { priority: 0 }),
    );
    expect(await marksOf([...hooks, guard], [TOOL, SHELL])).toEqual(['no']);
  });
});

test.each([
  ['silent', []],
  ['warn', ['failed']],
  ['debug', ['running', 'failed', 'blocked']],
])('logLevel %s writes %j, to stderr only', (logLevel, words) => {
  const script = `const { HookEngine, hook } = require(${JSON.stringify(PRODUCT)});
    const hooks = [hook().on('shell:before').do(() => { throw 1; }).build()];
    new HookEngine({ hooks, settings: { logLevel: '${logLevel}', failMode: 'closed' } }).emit({ type: 'shell:before' });`;
  const { stdout, stderr } = new TestProject().run(process.execPath, ['-e', script]);
  expect(stdout).toBe('');
  expect(stderr.split('\n').slice(0, -1)).toEqual(words.map((word) => expect.stringContaining(word)));
});
