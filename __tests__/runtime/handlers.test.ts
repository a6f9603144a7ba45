import { listBuiltinRoles } from '../../src/roles/builtinRoles';
import { BUILTIN_HANDLERS } from '../../src/runtime/builtinHandlers';
import { callHook, capturedPayload, shellCall } from '../harness/callHook';
import { declare, kindsOf } from '../harness/claudeSettings';
import { bindProject } from '../harness/probe';
import { type Json, SETTINGS, type TestProject } from '../harness/TestProject';

const CONFIG = 'rhachet-hooks.config.ts';
const brain = 'claudecode';
const LS = { brain, ...shellCall('ls') };

/** a config whose hooks are `[phase, events, body]` */
const configOf = (hooks: [string, string[], string][], settings = {}): string => `
import { appendFileSync } from 'node:fs';
import { defineConfig, hook } from 'rhachet-hooks';
const log = ({ timestamp, metadata, ...event }: any) => appendFileSync('events.log', JSON.stringify(event) + '\\n');
export default defineConfig({ settings: ${JSON.stringify(settings)}, hooks: [${hooks.map(
  ([phase, events, body], index) =>
    `hook('${phase}', ${JSON.stringify(events)}, async (ctx, next) => { ${body} }).id('h${index}').build()`,
)}] });`;

const onShell = (
  body: string,
  more: Partial<Parameters<typeof bindProject>[0]> = {},
  settings = {},
): TestProject =>
  bindProject({
    brain,
    files: { [CONFIG]: configOf([['before', ['shell:before'], body]], settings) },
    ...more,
  });
const eventsIn = (project: TestProject): Json[] =>
  project
    .read('events.log')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test("the planner's list of built-in handlers is the runtime's", async () => {
  for (const { author, hooks } of listBuiltinRoles({}).filter((role) => role.hooks.length > 0))
    expect(
      (
        await BUILTIN_HANDLERS[author]?.({
          settings: {},
          locked: [],
          toolNames: [],
          userCode: () => ({}) as never,
        })
      )?.map(({ id, events }) => ({
        handler: id,
        events,
      })),
    ).toEqual(hooks);
});

test("sync binds just the events that the config's hooks need, and check sees when they change", () => {
  const project = onShell('await next();');
  expect(Object.keys(project.readJson(SETTINGS).hooks)).toEqual(['PreToolUse']);
  project.write(CONFIG, configOf([['after', ['prompt:response'], '']]));
  expect(kindsOf(project)).toEqual(['misplaced', 'missing', 'stale']);
  project.cli('sync');
  expect(Object.keys(project.readJson(SETTINGS).hooks)).toEqual(['Stop']);
});

test("each of Claude Code's payloads raises its events, with only the fields that it gives", () => {
  const before = [
    'session:start',
    'prompt:submit',
    'tool:before',
    'file:read',
    'file:write',
    'file:edit',
    'shell:before',
    'mcp:before',
  ];
  const after = ['session:end', 'prompt:response', 'tool:after', 'shell:after', 'notification'];
  const files = {
    [CONFIG]: configOf([
      ['before', before, 'log(ctx.event)'],
      ['after', after, 'log(ctx.event)'],
    ]),
  };
  const project = bindProject({ brain, files });
  const names = [
    'SessionStart',
    'UserPromptSubmit',
    'PreToolUse.Read',
    'PreToolUse.Write',
    'PreToolUse.Edit',
    'PreToolUse.Bash',
  ];
  for (const name of [...names, 'PostToolUse.Bash', 'PostToolUseFailure.Bash', 'Stop', 'SessionEnd'])
    callHook(project, {
      brain,
      event: name.split('.')[0] as 'Stop',
      payload: capturedPayload(project, brain, name),
    });
  for (const tool_name of ['mcp__my_notes__add', 'WebSearch'])
    callHook(project, { ...LS, payload: { tool_name, tool_input: { a: 1 } } });
  callHook(project, { brain, event: 'Notification', payload: { message: 'hi' } });

  const [cwd, path] = [project.dir, project.path('a.txt')];
  expect(eventsIn(project)).toEqual([
    { type: 'session:start', tool: brain, workingDirectory: cwd },
    { type: 'prompt:submit', prompt: 'go' },
    { type: 'file:read', path },
    { type: 'file:write', path, content: 'one\n' },
    { type: 'file:edit', path, oldContent: 'one', newContent: 'two' },
    { type: 'shell:before', command: 'echo hi', cwd },
    { type: 'shell:after', command: 'echo hi', cwd, exitCode: 0, stdout: 'hi', stderr: '', duration: 22 },
    { type: 'shell:after', command: 'false', cwd, exitCode: 1, duration: 13 },
    { type: 'prompt:response', response: 'done', model: 'claude-opus-5-6' },
    { type: 'session:end', tool: brain },
    { type: 'mcp:before', server: 'my_notes', method: 'add', params: { a: 1 } },
    { type: 'tool:before', toolName: 'WebSearch', input: { a: 1 } },
    { type: 'notification', message: 'hi' },
  ]);
});

test('nothing that a handler prints, leaves running or throws later spoils the answer', () => {
  const noise = `console.log('{"decision":"approve"}'); process.stdout.write('x'); console.error('y'); setInterval(() => {}, 5);
    Promise.reject(new Error('stray')); await new Promise((done) => setTimeout(done, 20));`;
  const project = onShell(
    `${noise} ctx.results.push(ctx.event.command === 'ls' ? { context: 'hi' } : { blocked: true, reason: 'why' });`,
  );
  const allowed = callHook(project, LS);
  expect(allowed).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('approve'),
    json: { systemMessage: expect.stringContaining('stray') },
  });
  expect(allowed.json.hookSpecificOutput.additionalContext).toMatch(/^hi\n/);
  expect(callHook(project, { brain, ...shellCall('pwd') })).toMatchObject({
    status: 2,
    json: { hookSpecificOutput: { permissionDecision: 'deny', permissionDecisionReason: 'why' } },
    stderr: expect.stringMatching(/^why\n/),
  });
});

test.each([
  ['throws', 'throw new Error("boom")', 'boom'],
  ['exits', 'process.exit(0)', 'may not call process.exit'],
  ['loops for ever', 'for (;;);', 'timed out after 50 ms'],
  [
    'loops after an await',
    'await new Promise((done) => setTimeout(done, 1)); for (;;);',
    'timed out after 50 ms',
  ],
  ['loops after the other hooks', 'await next(); for (;;);', 'timed out after 50 ms'],
  ['loops after awaiting nothing', 'await null; for (;;);', 'timed out after 50 ms'],
  ['starves every timer', 'for (;;) await null;', 'timed out after 50 ms'],
  ['hangs', 'await new Promise(() => {})', '50'],
])('a handler that %s is reported, and blocks under failMode closed', (_how, body, message) => {
  const project = onShell(body, {}, { hookTimeout: 50 });
  expect(callHook(project, LS)).toMatchObject({
    status: 0,
    json: { systemMessage: expect.stringContaining(message) },
  });
  expect(callHook(project.configure({ failMode: 'closed' }).sync(), LS).status).toBe(2);
});

test('a broken config is an error for check, but switches off neither role commands nor built-in roles', () => {
  const project = onShell('', {
    brain: 'codex',
    settings: { roles: ['guard'] },
    onBrain: { onTool: [declare('touch ran', 'Bash')] },
  });
  project.write(CONFIG, '\nexport default {{');
  expect(project.cli('check')).toMatchObject({ status: 2, stderr: expect.stringContaining(`${CONFIG}:2`) });
  const { status, stderr } = callHook(project, { brain: 'codex', ...shellCall('git push --force') });
  expect([status, project.has('ran')]).toEqual([2, true]);
  expect(stderr).toContain("the config file's hooks did not run");
});

test("a config's hook cannot end the guards' chain, but its own copy of a guard takes the role's place", () => {
  const first =
    "import { hook } from 'rhachet-hooks'; export default { hooks: [hook().id('x').priority(0).on('shell:before').do(() => {}).build()] };";
  const project = bindProject({ brain, settings: { roles: ['guard'] }, files: { [CONFIG]: first } });
  const push = { brain, ...shellCall('git push --force') };
  expect(callHook(project, push).status).toBe(2);
  project.write(
    CONFIG,
    "import * as h from 'rhachet-hooks'; export default { hooks: [h.createDangerousCommandsGuard({ allow: ['git push --force'] })] };",
  );
  expect(callHook(project, push).status).toBe(0);
});

test('the role guard takes its allow-lists from the setting, and judges each file of a patch', () => {
  const project = bindProject({ brain: 'codex', settings: { roles: ['guard', 'auditor'] } });
  const command = '*** Begin Patch\n*** Add File: a.txt\n+a\n*** Delete File: .env\n*** End Patch';
  const patch = {
    brain: 'codex',
    event: 'PreToolUse',
    payload: { session_id: 's', tool_name: 'apply_patch', tool_input: { command } },
  } as const;
  expect(callHook(project, patch)).toMatchObject({ status: 2, stderr: expect.stringContaining('.env') });
  expect(callHook(project.configure({ guard: { allowPaths: ['.env'] } }).sync(), patch).status).toBe(0);

  callHook(project, { brain: 'codex', event: 'PostToolUse', payload: shellCall('echo hi').payload });
  callHook(project, { brain: 'codex', event: 'Stop', payload: { session_id: 's' } });
  expect(JSON.parse(project.cli('audit', '--json').stdout).records).toMatchObject([
    {
      metadata: { blocked: [{ event: 'file:delete', subject: '.env' }], commands: [{ command: 'echo hi' }] },
    },
  ]);
});

test('the committed auditor briefs the agent, and records neither a credential nor what a command writes', () => {
  const project = bindProject({ brain: 'codex', settings: { roles: ['auditor'] } });
  const fire = (event: 'SessionStart' | 'PostToolUse' | 'Stop', payload: object): string =>
    callHook(project, { brain: 'codex', event, payload: { session_id: 's', ...payload } }).stdout;
  expect(fire('SessionStart', { source: 'startup' })).toContain(
    'npx --no-install rhachet-hooks after-message',
  );
  for (const command of ['cat > plan.md <<END\nprivate words\nEND', 'DB_PASSWORD=tulip9 make migrate'])
    fire('PostToolUse', shellCall(command).payload);
  fire('Stop', {});
  const { stdout } = project.cli('audit', '--json');
  expect(stdout.match(/plan\.md|make migrate|private words|tulip9/g)).toEqual(['plan.md', 'make migrate']);
});

test("a filter's runaway regular expression is interrupted, and the hooks after it still block", () => {
  const config = `import { hook } from 'rhachet-hooks'; export default { settings: { hookTimeout: 200 }, hooks: [
    hook().id('slow').on('shell:before').filter(({ command }) => /^(a+)+$/.test(command)).do(() => {}).build(),
    hook().id('no').on('shell:before').do((ctx) => { ctx.results.push({ blocked: true, reason: 'why' }); }).build()] };`;
  const project = bindProject({ brain, files: { [CONFIG]: config } });
  expect(callHook(project, { brain, ...shellCall(`${'a'.repeat(60)}!`) })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^why\n.*"slow".*timed out/),
  });
});

test('the guards hold after a cd into a nested repository, and in a worktree from before the set-up', () => {
  const project = bindProject({ brain, settings: { roles: ['guard'] } });
  project.git('init', 'nested');
  project.git('worktree', 'add', 'side');
  project.remove('side/rhachet-hooks.lock.json').remove('side/.rhachet-hooks');
  const resetIn = (cwd: string) =>
    callHook(
      project,
      { brain, ...shellCall('git push --force') },
      { cwd, env: { CLAUDE_PROJECT_DIR: project.dir } },
    );
  expect(resetIn('nested').status).toBe(2);
  expect(resetIn('side').status).toBe(2);
});

test('a config of ai-hooks, under its old name, needs only its import changed', () => {
  const config = `import { builtinHooks, defineConfig, hook } from 'rhachet-hooks';
    export default defineConfig({
      extends: [{ hooks: builtinHooks }],
      hooks: [hook('before', ['shell:before'], async (ctx, next) => {
        if (ctx.event.command === 'yarn') ctx.results.push({ blocked: true, reason: 'no yarn' });
        else await next();
      }).id('team:no-yarn').name('No yarn').priority(10).build()],
      settings: { hookTimeout: 5000, failMode: 'open', logLevel: 'warn', telemetry: false },
    });`;
  const project = bindProject({ brain, files: { 'ai-hooks.config.ts': config } });
  const statusOf = (command: string) => callHook(project, { brain, ...shellCall(command) }).status;
  expect(['ls', 'yarn', 'git push --force'].map(statusOf)).toEqual([0, 2, 2]);
});

test("a child that inherits a handler's stdout does not void the answer", () => {
  const project = onShell(`
    const { execSync, spawnSync } = await import('node:child_process');
    execSync('printf one', { stdio: 'inherit' });
    spawnSync('printf', ['two'], { stdio: ['ignore', 'inherit', 'ignore'] });
    ctx.results.push({ blocked: true, ask: true, reason: execSync('printf sure').toString() });`);
  expect(callHook(project, LS)).toMatchObject({
    json: { hookSpecificOutput: { permissionDecision: 'ask', permissionDecisionReason: 'sure' } },
    stderr: expect.stringContaining('onetwo'),
  });
});

test.each([
  ['index.cjs', "const { spawnSync } = require('child_process'); exports.say ="],
  ['index.mjs', "import { spawnSync } from 'node:child_process'; export const say ="],
])("nor does a child that a package's %s starts", (main, head) => {
  const project = onShell(`
    (await import('loud')).say();
    ctx.results.push({ blocked: true, ask: true, reason: 'sure' });`)
    .write('node_modules/loud/package.json', JSON.stringify({ main }))
    .write(
      `node_modules/loud/${main}`,
      `${head} () => spawnSync('printf', ['noise'], { stdio: 'inherit' });`,
    );
  expect(callHook(project, LS)).toMatchObject({
    json: { hookSpecificOutput: { permissionDecision: 'ask' } },
    stderr: expect.stringContaining('noise'),
  });
});

test('a config whose top level loops does not switch the guards off', () => {
  const project = onShell('')
    .configure({ roles: ['guard'] })
    .sync();
  project.write(CONFIG, `${project.read(CONFIG)}\nfor (;;);`);
  const { status, stdout } = callHook(project, { brain, ...shellCall('cat .env') });
  expect([status, stdout]).toEqual([2, expect.stringContaining('Refused to read .env')]);
});
