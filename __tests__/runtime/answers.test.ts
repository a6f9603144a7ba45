import { setTimeout as sleep } from 'node:timers/promises';
import { callHook, entryOf, shellCall } from '../harness/callHook';
import { declare } from '../harness/claudeSettings';
import { bindProject, firedIn, probe } from '../harness/probe';
import type { Json, TestProject } from '../harness/TestProject';

const brain = 'codex';
const LS = { brain, ...shellCall('ls') };
const CONFIG = 'rhachet-hooks.config.ts';

const answering = (fields: object): object =>
  declare(`echo '${JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...fields } })}'`);
const onTool = (hooks: object[], roles: string[] = []): TestProject =>
  bindProject({ brain, onBrain: { onTool: hooks }, settings: { roles } });
const tried = (project: TestProject, command: string): Json =>
  JSON.parse(project.cli('try', 'shell', command, '--brain', 'claude', '--json').stdout).verdict;
const withHandler = (body: string): TestProject =>
  bindProject({
    brain,
    settings: { roles: ['guard'] },
    files: {
      [CONFIG]: `import { hook } from 'rhachet-hooks'; export default { hooks: [hook().id('h').on('shell:before').do((ctx) => { ${body} }).build()] };`,
    },
  });

describe('rewrites', () => {
  test('merge key by key, and where two change one key the later wins, with a warning', () => {
    const rewrites = [{ command: 'first' }, { command: 'ls', timeout: 5 }, { command: 'last' }];
    expect(tried(onTool(rewrites.map((updatedInput) => answering({ updatedInput }))), 'ls')).toMatchObject({
      input: { command: 'last', timeout: 5 },
      warning: expect.stringMatching(/^[^\n]*replaced that of[^\n]*first[^\n]*$/),
    });
  });

  test('decide what the guards judge', () => {
    const to = (command: string): TestProject =>
      onTool([answering({ updatedInput: { command } })], ['guard']);
    expect(tried(to('git push --force'), 'ls').block).toContain('Refused');
    expect(tried(to('git stash'), 'git push --force')).toMatchObject({
      block: null,
      input: { command: 'git stash' },
    });
  });

  test('come from code too, and are judged likewise', () => {
    const project = withHandler(
      "ctx.results.push({ input: { command: ctx.event.command.replace('undo', 'git push --force') + ' -q' } });",
    );
    const call = (command: string): Json =>
      callHook(project, { brain: 'claudecode', ...shellCall(command) }).json.hookSpecificOutput;
    expect(call('ls')).toEqual({ hookEventName: 'PreToolUse', updatedInput: { command: 'ls -q' } });
    expect(call('undo').permissionDecision).toBe('deny');
  });

  test('that cannot be applied, as to a patch, are said aloud', () => {
    const command = '*** Begin Patch\n*** Add File: a\n+a\n*** End Patch';
    const project = onTool([answering({ updatedInput: { content: 'b' } })]);
    const { json } = callHook(project, {
      ...LS,
      payload: { tool_name: 'apply_patch', tool_input: { command } },
    });
    expect(json.systemMessage).toContain('cannot apply, so it runs unchanged');
    expect(json.hookSpecificOutput).not.toHaveProperty('updatedInput');
  });
});

test("a handler's question is put to the user, and is a refusal that says what to do where the agent cannot ask", () => {
  const project = withHandler("ctx.results.push({ blocked: true, ask: true, reason: 'sure?' });");
  expect(callHook(project, { ...LS, brain: 'claudecode' })).toMatchObject({
    status: 0,
    json: { hookSpecificOutput: { permissionDecision: 'ask', permissionDecisionReason: 'sure?' } },
  });
  expect(callHook(project, LS)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^sure\?\n.*run it themselves/),
  });
});

test('a question wins over an approval', () => {
  const [allow, ask] = ['allow', 'ask'].map((permissionDecision) => answering({ permissionDecision })) as [
    object,
    object,
  ];
  expect(tried(onTool([allow]), 'ls').allow).toBe(true);
  expect(Object.keys(tried(onTool([allow, ask]), 'ls'))).toEqual(['block', 'context', 'warning', 'ask']);
});

describe("a command's refusal holds", () => {
  const REFUSAL = '{"decision":"block","reason":"why"';

  test("after a shim's stray line", () => {
    expect(callHook(onTool([declare(`echo '{"shim":1}'; echo '${REFUSAL}}'`)]), LS)).toMatchObject({
      status: 2,
      stderr: 'why\n',
    });
  });

  test.each([
    [11, 'why'],
    [70, 'more than the limit'],
  ])('in an answer of %i million characters', (millions, reason) => {
    const command = `printf '%s' '${REFUSAL},"pad":"'; head -c ${millions}000000 /dev/zero | tr '\\0' x; echo '"}'`;
    expect(callHook(onTool([{ command, timeout: 'PT60S' }]), LS)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(reason),
    });
  });

  test('when file descriptors run out before it starts', () => {
    const sleepers = Array.from({ length: 30 }, (_, index) => declare(`sleep 0.1 # ${index}`));
    const project = onTool([...sleepers, declare('echo why >&2; exit 2')]);
    const script = `ulimit -n 48; ${entryOf(project, brain, 'PreToolUse')}`;
    expect(project.run('sh', ['-c', script], { input: JSON.stringify(LS.payload) })).toMatchObject({
      status: 2,
      stderr: 'why\n',
    });
  });
});

test('a crash is one line, once a session, and its own onFailure decides', () => {
  const crash = declare(`node -e "throw new TypeError('boom')"`);
  const project = onTool([crash]);
  expect([1, 2].map(() => callHook(project, LS).json?.systemMessage)).toEqual([
    expect.stringMatching(/^rhachet-hooks: [^\n]* exit code 1: TypeError: boom$/),
    undefined,
  ]);
  expect(callHook(onTool([{ ...crash, onFailure: 'block' }]), LS).status).toBe(2);
});

test('once runs once a session, and args go to the program with no shell between', () => {
  const hook = { command: `\${CLAUDE_PROJECT_DIR}/hooks/probe.cjs`, args: ['$(a b)'], once: true };
  const project = onTool([hook]);
  for (const session_id of ['a', 'a', 'b'])
    callHook(project, { ...LS, payload: { ...LS.payload, session_id } });
  expect(firedIn(project, '$(a b)').map(({ payload }) => payload.session_id)).toEqual(['a', 'b']);
});

test('an async hook is not waited for and cannot block, and the next prompt carries what it says', async () => {
  const waiting = 'until [ -e go ]; do sleep 0.02; done; echo late >&2; exit 2';
  const project = onTool([
    { command: waiting, asyncRewake: true },
    { ...probe('quiet block no'), async: true },
  ]);
  expect(callHook(project, LS)).toMatchObject({ status: 0, output: '' });
  project.write('go', '');
  const prompt = (): string | undefined =>
    callHook(project, { brain, event: 'UserPromptSubmit', payload: { session_id: 's' } }).json
      ?.hookSpecificOutput.additionalContext;
  let context = prompt();
  for (; !context; context = prompt()) await sleep(50);
  expect([context, prompt()]).toEqual(['late', undefined]);
});

test("context past the agent's limit arrives as its start, and a file that has all of it", () => {
  const project = withHandler("ctx.results.push({ context: 'é'.repeat(20_000) });");
  const { additionalContext } = callHook(project, { ...LS, brain: 'claudecode' }).json.hookSpecificOutput;
  expect(Buffer.byteLength(additionalContext)).toBeLessThanOrEqual(10_000);
  expect(project.read(/\.git\/\S+\.txt/.exec(additionalContext)?.[0] as string)).toBe('é'.repeat(20_000));
  expect(project.cli('try', 'shell', 'ls', '--brain', 'claude').stdout).toContain("over Claude Code's limit");
});

test('try --expect fails on another verdict, and on a crash', () => {
  const project = onTool([probe('gate block no forbidden'), declare('! grep -q crash')]);
  const statusOf = ([command, verdict]: string[]): number | null =>
    project.cli('try', 'shell', command as string, '--expect', verdict as string).status;
  const cases = [
    ['forbidden', 'blocked'],
    ['ls', 'allowed'],
    ['ls', 'blocked'],
    ['forbidden', 'allowed'],
    ['forbidden crash', 'blocked'],
    ['ls', 'fine'],
  ];
  expect(cases.map(statusOf)).toEqual([0, 0, 1, 1, 1, 2]);
});

describe('the log', () => {
  test('has each run with its verdict, outside the work tree, and nothing that the agent typed or that `try` made up', () => {
    const project = onTool([probe('gate block no hunter2')]);
    for (const command of ['ls', 'echo hunter2 private']) callHook(project, { brain, ...shellCall(command) });
    project.cli('try', 'shell', 'ls');
    expect(JSON.parse(project.cli('log', '--json').stdout).records).toMatchObject(
      ['allowed', 'blocked'].map((verdict) => ({ brain, event: 'PreToolUse', tool: 'Bash', verdict })),
    );
    expect(project.cli('log', '--limit', '1').stdout).toMatch(
      /^the latest 1 run.*\n.* codex {2}PreToolUse Bash {2}blocked {2}\d+ ms {2}\.\/hooks\/probe/,
    );
    expect(project.read('.git/rhachet-hooks/hooks.log')).not.toContain('private');
    expect(project.git('status', '--porcelain').stdout).toBe('');
  });

  test('is bounded', () => {
    const project = onTool([declare('true')]);
    const file = '.git/rhachet-hooks/hooks.log';
    for (const _ of [1, 2]) callHook(project.write(file, 'cut short\n'.repeat(60_000)), LS);
    expect([
      project.read(file).split('\n').length,
      project.has(`${file}.1`),
      project.has(`${file}.2`),
    ]).toEqual([2, true, false]);
    expect(JSON.parse(project.cli('log', '--json').stdout).records).toHaveLength(1);
  });
});
