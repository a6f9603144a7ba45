import { capturedPayload } from '../harness/callHook';
import { bindProject, firedIn, probe } from '../harness/probe';
import type { Json, TestProject } from '../harness/TestProject';

// a stand-in for OpenCode: it loads the plugin that the settings name, and replays captured calls through its flat keys
const DRIVER = `
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
const plugin = createRequire(import.meta.url)(JSON.parse(readFileSync('opencode.json', 'utf8')).plugin[0] + '/index.cjs');
const results = [];
const client = {
  session: { get: async () => ({ data: {} }), prompt: async ({ body }) => results.push({ prompted: body.parts[0].text }) },
  tui: { showToast: async () => {} },
  postSessionIdPermissionsPermissionId: async ({ path, body }) => results.push({ [path.permissionID]: body.response }),
};
const hooks = await plugin.server({ client, directory: process.cwd() });
for (const [key, { input, output, event }] of JSON.parse(readFileSync(0, 'utf8')))
  await hooks[key]?.(input ?? { event }, output).then(() => output && results.push(output), ({ message }) => results.push({ thrown: message }));
await hooks.dispose?.();
console.log(JSON.stringify(results));
`;

const replay = (project: TestProject, calls: [string, object][]): { results: Json[]; stderr: string } => {
  project.write('driver.mjs', DRIVER);
  const { stdout, stderr } = project.run(process.execPath, ['driver.mjs'], { input: JSON.stringify(calls) });
  return { results: JSON.parse(stdout), stderr };
};

const onBrain = {
  onBoot: [probe('boot print booted')],
  onTalk: [probe('talk print talked')],
  onTool: [
    probe('guard block no', { what: 'Bash' }),
    probe('after block again', { what: 'Write', when: 'after' }),
  ],
  onStop: [probe('stop block-once more')],
};

test('the generated plugin runs every kind of hook, once', () => {
  const project = bindProject({ brain: 'opencode', onBrain });
  const captured = (name: string): Json => capturedPayload(project, 'opencode', name);
  const system = { input: captured('chat.message').input, output: { system: [] } };
  const { results } = replay(project, [
    ['event', captured('session.created')],
    ['chat.message', captured('chat.message')],
    ['experimental.chat.system.transform', system],
    ['experimental.chat.system.transform', system],
    ['tool.execute.before', captured('tool.execute.before.bash')],
    ['tool.execute.after', captured('tool.execute.after.write')],
    ['event', captured('session.idle')],
    ['event', captured('session.idle')],
  ]);
  expect(results).toMatchObject([
    { parts: [{}, { text: 'TALKED', synthetic: true }] },
    { system: ['BOOTED-startup'] },
    { system: ['BOOTED-startup'] },
    { thrown: 'NO' },
    { output: 'Wrote file successfully.\n\nAGAIN' },
    { prompted: 'MORE' },
  ]);
  expect(['boot', 'talk', 'stop'].map((name) => firedIn(project, name).length)).toEqual([1, 1, 2]);
});

test("a subagent's session runs no boot, prompt or stop hook", () => {
  const project = bindProject({ brain: 'opencode', onBrain });
  const created = capturedPayload(project, 'opencode', 'session.created.subagent');
  const input = { sessionID: created.event.properties.sessionID };
  const { results } = replay(project, [
    ['event', created],
    ['chat.message', { ...capturedPayload(project, 'opencode', 'chat.message'), input }],
    ['event', { event: { type: 'session.idle', properties: input } }],
  ]);
  expect([results.length, project.has('fired.log')]).toEqual([1, false]);
});

test("the config file's handlers run in a process of their own, where an endless loop can be ended", () => {
  const config = `import { hook } from 'rhachet-hooks'; export default { settings: { hookTimeout: 50 }, hooks: [
    hook().id('loop').on('shell:before').do(async () => { await null; for (;;); }).build(),
    hook().id('no').on('shell:before').do((ctx) => { ctx.results.push({ blocked: true, reason: 'why' }); }).build()] };`;
  const project = bindProject({ brain: 'opencode', files: { 'rhachet-hooks.config.ts': config } });
  const call = capturedPayload(project, 'opencode', 'tool.execute.before.bash');
  const { results, stderr } = replay(project, [['tool.execute.before', call]]);
  expect([results, stderr]).toEqual([[{ thrown: 'why' }], expect.stringContaining('timed out after 50 ms')]);
});

test('a hook answers a permission request, and a call that was not approved has not failed', () => {
  const project = bindProject({
    brain: 'opencode',
    onBrain: {
      onPermissionRequest: [probe('request block no', { what: 'Bash' })],
      onPostToolUseFailure: [probe('failed')],
    },
  });
  const before = capturedPayload(project, 'opencode', 'tool.execute.before.bash');
  const { callID, sessionID } = before.input;
  const bus = (type: string, properties: object): [string, object] => [
    'event',
    { event: { type, properties: { sessionID, ...properties } } },
  ];
  const { results } = replay(project, [
    ['tool.execute.before', before],
    bus('permission.asked', { id: 'question', tool: { callID } }),
    bus('permission.replied', { requestID: 'question', reply: 'reject' }),
    bus('message.part.updated', { part: { callID, state: { status: 'error', error: 'rejected' } } }),
  ]);
  expect(results.at(-1)).toEqual({ question: 'reject' });
  expect(['request', 'failed'].map((name) => firedIn(project, name).length)).toEqual([1, 0]);
});

test('a request under an id that had no prompt, as Kilo makes for a title, boots nothing', () => {
  const project = bindProject({ brain: 'opencode', onBrain });
  const request = { input: { sessionID: 'title-ses_1' }, output: { system: [] } };
  expect(replay(project, [['experimental.chat.system.transform', request]]).results).toEqual([
    { system: [] },
  ]);
  expect(firedIn(project, 'boot')).toEqual([]);
});
