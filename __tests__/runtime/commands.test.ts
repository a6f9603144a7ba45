import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { callHook, entryOf, shellCall } from '../harness/callHook';
import { declare } from '../harness/claudeSettings';
import { bindProject, firedIn, probe } from '../harness/probe';
import { CLEAN_ENV, newFolder, type TestProject } from '../harness/TestProject';

const brain = 'codex';
const LS = { brain, ...shellCall('ls') };

const onShell = (commands: (string | object)[], settings = {}): TestProject =>
  bindProject({
    brain,
    settings,
    onBrain: {
      onTool: commands.map((command) => (typeof command === 'string' ? declare(command) : command)),
    },
  });
const answering = (answer: object, exit = 0): string => `echo '${JSON.stringify(answer)}'; exit ${exit}`;
const specific = (fields: object): object => ({
  hookSpecificOutput: { hookEventName: 'PreToolUse', ...fields },
});

/** a zombie that no one has reaped yet has ended too */
const isAlive = (project: TestProject): boolean =>
  /^[^Z]/.test(project.run('ps', ['-o', 'stat=', '-p', project.read('pid').trim()]).stdout);

test.each([
  ['exit 2', 'echo why >&2; exit 2', 'why'],
  ['a silent exit 2, which some agents would let pass', 'exit 2', 'refused it'],
  ['a denial', answering(specific({ permissionDecision: 'deny', permissionDecisionReason: 'why' })), 'why'],
  ['a denial and then a crash', answering({ decision: 'block', reason: 'why' }, 1), 'why'],
  [
    'a question',
    answering(specific({ permissionDecision: 'ask', permissionDecisionReason: 'why' })),
    'why\nCodex CLI cannot ask',
  ],
  ['continue: false', answering({ continue: false, stopReason: 'why' }), 'why'],
])('%s blocks, whatever the other hooks allow', (_how, command, reason) => {
  const project = onShell([answering(specific({ permissionDecision: 'allow' })), command]);
  expect(callHook(project, LS)).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) });
});

test('a denial with no hookEventName is ignored as in Claude Code, but not in silence', () => {
  const project = onShell([answering({ hookSpecificOutput: { permissionDecision: 'deny' } })]);
  expect(callHook(project, LS)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('without "hookEventName"'),
  });
});

test('commands run in parallel, each once, and their contexts join in declared order', () => {
  const waiter = 'until [ -e second ]; do sleep 0.01; done; echo first';
  const project = bindProject({
    brain,
    onBrain: { onBoot: [declare(waiter), declare('touch second; echo second'), probe('boot')] },
  });
  project
    .installRoles('other', { twin: { onBoot: [probe('boot')] } })
    .depend('rhachet-roles-other', '1.0.0')
    .cli('sync', '--roles', 'twin');
  const { json } = callHook(project, { brain, event: 'SessionStart' });
  expect(json).toEqual({
    hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: 'first\n\nsecond' },
  });
  expect(firedIn(project, 'boot')).toHaveLength(1);
});

test.each([
  ['Bash', 1],
  ['Write, Bash', 1],
  ['^Ba', 1],
  ['Bas', 0],
  ['bash', 0],
])('the filter %s fires %i time for Bash', (what, times) => {
  const project = onShell([probe('guard', { what }), 'true']);
  callHook(project, LS);
  expect(firedIn(project, 'guard')).toHaveLength(times);
});

describe.each([
  ['a crash', (project: TestProject) => project, 'failed with exit code 127'],
  [
    'a missing lock file',
    (project: TestProject) => project.remove('rhachet-hooks.lock.json'),
    'rhachet-hooks.lock.json is missing',
  ],
  [
    'a damaged lock file',
    (project: TestProject) => project.write('rhachet-hooks.lock.json', '<<<<<<<'),
    'cannot be read',
  ],
  [
    'a newer lock file',
    (project: TestProject) => project.write('rhachet-hooks.lock.json', { formatVersion: 99 }),
    'upgrade',
  ],
])('%s', (_what, spoil, message) => {
  test('warns and allows by default, and blocks under failMode closed', () => {
    const project = spoil(onShell(['./no-such-hook']));
    expect(callHook(project, LS)).toMatchObject({
      status: 0,
      json: { systemMessage: expect.stringContaining(message) },
    });
    expect(callHook(spoil(onShell(['./no-such-hook'], { failMode: 'closed' })), LS)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

test('a payload that is no JSON is a failure too', () => {
  expect(callHook(onShell(['true']), { ...LS, payload: 'nope' })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('not the JSON'),
  });
});

test("a timeout ends the command's whole process group", async () => {
  const project = onShell([{ command: "(trap '' TERM; sleep 60) & echo $! > pid; wait", timeout: 'PT1S' }]);
  expect(callHook(project, LS)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('ran past its timeout of 1 s'),
  });
  await sleep(100);
  expect(isAlive(project)).toBe(false);
});

test('so does the agent, when it ends the runtime', async () => {
  const project = onShell([{ command: 'sleep 60 & echo $! > draft; mv draft pid; wait', timeout: 'PT60S' }]);
  const run = spawn('sh', ['-c', `exec ${entryOf(project, brain, 'PreToolUse')}`], {
    cwd: project.dir,
    env: CLEAN_ENV,
  });
  run.stdin.end(JSON.stringify(LS.payload));
  while (!project.has('pid')) await sleep(20);
  run.kill('SIGTERM');
  await once(run, 'exit');
  await sleep(100);
  expect(isAlive(project)).toBe(false);
});

test('a command that leaves something running is not waited for, and that is left alone', () => {
  const project = onShell(['sleep 4 & echo $! > pid; echo why >&2; exit 2']);
  expect(callHook(project, LS)).toMatchObject({ status: 2, stderr: 'why\n' });
  expect(isAlive(project)).toBe(true);
  process.kill(Number(project.read('pid')));
});

test('a large payload reaches a command whole, beside one that never reads it, and a large answer comes back whole', () => {
  const project = onShell(['true', 'cat >&2; exit 2']);
  const command = 'é'.repeat(2_000_000);
  expect(JSON.parse(callHook(project, { brain, ...shellCall(command) }).stderr).tool_input.command).toBe(
    command,
  );
});

test('it runs at the root from a subfolder, in a path with a blank, quotes and a dollar', () => {
  const project = bindProject({
    brain,
    dir: join(newFolder(), `it's "$(here)"`),
    onBrain: { onTool: [probe('guard')] },
  });
  callHook(project, LS, { cwd: 'sub' });
  expect(firedIn(project, 'guard')).toMatchObject([{ cwd: project.dir, env: { projectDir: project.dir } }]);
});

test.each([
  ['codex', 'PreTool', 'has no event "PreTool"'],
  ['newagent', 'PreToolUse', 'unknown agent "newagent"'],
])('run %s %s warns and follows failMode', (id, event, message) => {
  const project = onShell(['true']);
  const { status, stdout } = project.cli('run', id, event);
  expect([status, JSON.parse(stdout)]).toEqual([0, { systemMessage: expect.stringContaining(message) }]);
  expect(project.configure({ failMode: 'closed' }).sync().cli('run', id, event)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test('a call whose tool or command we cannot find gives a warning', () => {
  const project = onShell(['true']);
  const payloads = ['', { tool_name: 'Bash', tool_input: { cmd: 'ls' } }, LS.payload];
  expect(payloads.map((payload) => callHook(project, { ...LS, payload }).json?.systemMessage)).toEqual([
    expect.stringContaining('no name of a tool'),
    expect.stringContaining('a Bash call with no command'),
    undefined,
  ]);
});

test('a payload that comes in parts through a non-blocking pipe is read whole', () => {
  const project = onShell(['exit 2']);
  const text = JSON.stringify(LS.payload);
  // Node makes a pipe non-blocking when it opens it as a stream.
  const env = { NODE_OPTIONS: '--require ./open.cjs' };
  project.write('open.cjs', "process.stdin; require('fs').writeFileSync('opened', '');");
  const parts = `printf %s '${text.slice(0, 9)}'; until [ -e opened ]; do sleep 0.05; done; sleep 0.5; printf %s '${text.slice(9)}'`;
  const outcome = project.run('sh', ['-c', `(${parts}) | (${entryOf(project, brain, 'PreToolUse')})`], {
    env,
  });
  expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining('refused it') });
});

test('a boot hook that appends to $CLAUDE_ENV_FILE goes on', () => {
  const onBoot = [declare('echo "export A=1" >> "$CLAUDE_ENV_FILE" && echo ready')];
  const { json } = callHook(bindProject({ brain, onBrain: { onBoot } }), { brain, event: 'SessionStart' });
  expect(json.hookSpecificOutput.additionalContext).toBe('ready');
});
