import { type Json, TestProject } from '../../harness/TestProject';

const CONFIG = 'rhachet-hooks.config.ts';

const configOf = (config: string): string => `import { defineConfig, hook } from 'rhachet-hooks';
const on = (event: string, id = 'x') => hook().id(id).on(event).do(() => {});
export default defineConfig(${config});`;

const load = (project: TestProject, args = ''): Json => {
  const script = `import { loadConfig } from 'rhachet-hooks';
    console.log(JSON.stringify(await loadConfig(${args}).then(
      ({ hooks, settings }) => ({ ids: hooks.map(({ id }) => id), settings }),
      ({ message, file, mend }) => ({ message, file, mend }))));`;
  return JSON.parse(project.run(process.execPath, ['--input-type=module', '-e', script]).stdout);
};

const newProject = (): TestProject => new TestProject().installProduct();

describe('finding the config', () => {
  const naming = (id: string): string => configOf(`{ hooks: [on('shell:before', '${id}').build()] }`);

  test("takes ai-hooks' file until there is one of ours", () => {
    const project = newProject().write('ai-hooks.config.mts', naming('theirs'));
    expect(load(project).ids).toEqual(['theirs']);
    expect(load(project.write(CONFIG, naming('ours'))).ids).toEqual(['ours']);
    expect(load(project, "'ai-hooks.config.mts'").ids).toEqual(['theirs']);
  });

  test('works from a subfolder', () => {
    const project = newProject().write(CONFIG, naming('ours')).write('src/a.ts', '');
    expect(load(project, "{ from: 'src' }").ids).toEqual(['ours']);
  });

  test('says what to create where there is none', () => {
    expect(load(newProject()).mend).toBe(`create ${CONFIG}`);
  });
});

test('presets are folded in, and a hook of the config overrides theirs by id', () => {
  const config = configOf(`{
    extends: [{ hooks: [on('file:read', 'a').build(), on('file:read', 'b').build()], settings: { hookTimeout: 1 } }],
    hooks: [on('file:read', 'c').build(), on('file:edit', 'a').build()],
    adapters: [], settings: { telemetry: false } }`);
  expect(load(newProject().write(CONFIG, config))).toEqual({
    ids: ['a', 'b', 'c'],
    settings: { hookTimeout: 1, telemetry: false },
  });
});

test.each([
  [
    "{ hooks: [on('shell:befor').build()] }",
    'hooks[0] ("x"): unknown event "shell:befor" (did you mean "shell:before"?)',
  ],
  ["{ hooks: [on('file:read')] }", 'hooks[0]: the builder is not finished'],
  [
    "{ hooks: [on('file:read').build(), on('file:edit').build()] }",
    'hooks[1] ("x"): an earlier hook has the same id',
  ],
  [
    "{ hooks: [{ id: 'x', events: ['file:read'], phase: 'before' }] }",
    'hooks[0] ("x"): "handler" is missing',
  ],
  ["{ hooks: [on('file:read').priority('1').build()] }", '"priority" is not a number'],
  ["{ hooks: [hook('after', ['file:write'], () => {}).build()] }", 'it would never run on "file:write"'],
  ['{ hooks: [[]] }', 'it is a list, not a hook'],
  ['{ extends: [{ hooks: [undefined] }] }', 'extends[0].hooks[0]: it is not a hook'],
  ['{ extends: [[]] }', 'extends[0]: it is not a config'],
  ["{ settings: { failmode: 'closed' } }", 'settings: unknown key "failmode" (did you mean "failMode"?)'],
  ['{ settings: { hookTimeout: 0 } }', '"hookTimeout" is not a number above 0'],
  ['{ hook: [] }', 'unknown key "hook" (did you mean "hooks"?)'],
  ['undefined', 'the default export: it is not a config'],
])('%s is refused', (config, message) => {
  expect(load(newProject().write(CONFIG, configOf(config)))).toEqual({
    message: expect.stringContaining(message),
    file: CONFIG,
    mend: expect.any(String),
  });
});
