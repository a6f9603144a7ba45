// `npm run types` checks this file too: each `@ts-expect-error` fails there once its line compiles
import { type BeforeHookFn, defineConfig, hook, type ShellBeforeEvent } from '../../../src/index';
import { blocking } from './fixtures';

test('both spellings build the same hook', () => {
  const filter = (event: ShellBeforeEvent): boolean => event.command !== '';
  const built = [hook().on('shell:before').do(blocking), hook('before', ['shell:before'], blocking)].map(
    (builder) =>
      builder.id('x').name('X').description('why').priority(1).enabled(false).filter(filter).build(),
  );
  const fields = { id: 'x', name: 'X', description: 'why', priority: 1, enabled: false, filter };
  const expected = { ...fields, phase: 'before', events: ['shell:before'], handler: blocking };
  expect(built).toEqual([expected, expected]);
});

test('an unfinished hook says what it lacks', () => {
  expect(() => hook().id('x').do(blocking).build()).toThrow('"x" has no event');
  expect(() => hook().id('x').on('file:read').build()).toThrow('"x" has no handler');
});

test('the events narrow the types, and give the phase', () => {
  const shared: BeforeHookFn = (_ctx, next) => next();
  const { hooks = [] } = defineConfig({
    hooks: [
      hook()
        .on('file:write', 'file:edit')
        .filter((event) => event.path.endsWith('.ts'))
        .do(({ event }) => {
          if (event.type === 'file:write') event.content satisfies string;
          // @ts-expect-error: an edit has no content
          event.content;
        })
        .build(),
      hook('after', ['shell:after'], ({ event }) => {
        event.exitCode satisfies number | undefined;
        // @ts-expect-error: not every agent gives it
        event.exitCode satisfies number;
      })
        // @ts-expect-error: a command has no path
        .filter((event) => event.path)
        .build(),
      hook().on(['notification']).do(blocking).build(),
      // @ts-expect-error: no such event
      hook().on('shell:befor').do(blocking).build(),
      hook('before', ['mcp:before'], shared).build(),
    ],
  });
  expect(hooks.map(({ phase }) => phase)).toEqual(['before', 'after', 'after', 'before', 'before']);
});
