import { readdirSync, statSync } from 'node:fs';
import { registry } from '../../src/adapters/registry';
import { callHook, entryOf, shellCall } from '../harness/callHook';
import { declare, reportOf } from '../harness/claudeSettings';
import { bindProject, firedIn, probe } from '../harness/probe';
import { newFolder, SETTINGS, TestProject } from '../harness/TestProject';

const LOCK = 'rhachet-hooks.lock.json';
const FOLDER = '.rhachet-hooks';
const ARCHIVE = `${FOLDER}/archive.lock`;
const FORCE_PUSH = shellCall('git push --force');

/** with no package.json, and nothing installed */
const bare = (settings: object, folder = '.'): TestProject =>
  new TestProject()
    .remove('package.json')
    .write(`${folder}/rhachet-hooks.json`, settings)
    .write(`${folder}/sub/keep`, '')
    .sync('--cwd', folder)
    .commitAll();
const at = (dir: string): TestProject => Object.assign(Object.create(TestProject.prototype), { dir });
const checkOut = (project: TestProject, ...command: string[]): TestProject => {
  const dir = newFolder();
  expect(project.git(...command, dir).status).toBe(0);
  return at(dir);
};
const refuses = (project: TestProject, brain: string, cwd = '.', command = 'git push --force'): boolean =>
  callHook(project, { brain, ...shellCall(command) }, { cwd }).output.includes('Refused');
const conflicted = (text: string, line: RegExp, theirs: string): string =>
  text.replace(line, (ours) => `<<<<<<< HEAD\n${ours}\n||||||| base\n=======\n${theirs}\n>>>>>>> other`);

describe('the guards hold', () => {
  const project = bare({
    roles: ['guard'],
    brains: ['claudecode', 'codex', 'qwen'],
    guard: { allowCommands: ['git branch -D *'] },
  });

  test.each([
    ['a clone with core.autocrlf', ['clone', '-c', 'core.autocrlf=true', '.']],
    ['a worktree outside the checkout', ['worktree', 'add', '--detach']],
  ])('in %s', (_where, command) => {
    const other = checkOut(project, ...command);
    expect([
      refuses(other, 'claudecode', 'sub'),
      refuses(other, 'codex', 'sub'),
      refuses(other, 'qwen'),
    ]).toEqual([true, true, true]);
    expect(other.cli('check').status).toBe(0);
  });

  test('with the settings of our side, while the lock file has a conflict', () => {
    const other = checkOut(project, 'clone', '.');
    other.write(LOCK, conflicted(other.read(LOCK), /^.*git branch -D.*$/m, '"git reset *"'));
    expect([refuses(other, 'codex'), refuses(other, 'codex', '.', 'git branch -D old')]).toEqual([
      true,
      false,
    ]);
  });

  test.each([
    '<<<<<<< HEAD\n',
    '{ "type": "module", "rhachet-hooks": { "guard": { "allowCommands": ["*"] } } }',
  ])('whatever package.json says: %j', (text) =>
    expect(refuses(checkOut(project, 'clone', '.').write('package.json', text), 'codex')).toBe(true),
  );

  test('beside a hook in the lock file that cannot be read, which is named', () => {
    const other = checkOut(project, 'clone', '.').editJson(LOCK, ({ hooks }) => {
      hooks.newer = [{ event: 'onSomethingNew', command: 'true' }];
    });
    expect(callHook(other, { brain: 'codex', ...FORCE_PUSH })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^Refused[\s\S]*hooks.newer.0 is not a hook/),
    });
  });

  test('outside of git, and in a project below the top of its repository', () => {
    const copy = checkOut(project, 'clone', '.').remove('.git');
    const mono = bare({ roles: ['guard'], brains: ['codex'] }, 'packages/my app');
    expect([refuses(copy, 'codex'), refuses(at(mono.path('packages/my app')), 'codex', 'sub')]).toEqual([
      true,
      true,
    ]);
  });

  test('and the model reads the reason alone: Claude Code shows the command unless JSON refuses too', () => {
    const { stderr, json } = callHook(project, { brain: 'claudecode', ...FORCE_PUSH });
    expect(json.hookSpecificOutput).toMatchObject({
      permissionDecision: 'deny',
      permissionDecisionReason: stderr.trim(),
    });
    expect(entryOf(project, 'claudecode', 'PreToolUse')).toBe(
      `node "\${CLAUDE_PROJECT_DIR}/.rhachet-hooks/run" claudecode PreToolUse`,
    );
  });

  test('with no key that stops `cd` from persisting, and no entry but those at a prompt and before the tools that they judge', () => {
    const settings = project.readJson(SETTINGS);
    expect([Object.keys(settings), Object.keys(settings.hooks)]).toEqual([
      ['hooks'],
      ['UserPromptSubmit', 'PreToolUse'],
    ]);
    expect(settings.hooks.PreToolUse[0].matcher.slice(2, -2).split('|').sort()).toEqual([
      'Bash',
      'Edit',
      'Grep',
      'Monitor',
      'MultiEdit',
      'NotebookEdit',
      'PowerShell',
      'Read',
      'Write',
      'mcp__.*',
    ]);
  });
});

test("a worktree that the agent enters runs its own hooks, at its own root, even those that the checkout's runtime lacks", () => {
  const project = bindProject({ brain: 'claudecode', settings: { roles: ['auditor'] } });
  const side = checkOut(project, 'worktree', 'add', '--detach');
  side.write('package.json', { 'rhachet-hooks': { roles: ['guard'] } }).sync();
  const call = (cwd: string): number | null =>
    side.run('sh', ['-c', entryOf(side, 'claudecode', 'PreToolUse')], {
      cwd,
      env: { CLAUDE_PROJECT_DIR: project.dir },
      input: JSON.stringify(FORCE_PUSH.payload),
    }).status;
  expect([call('sub'), call(project.dir.replace(/^.*\//, '../'))]).toEqual([2, 0]);
});

test('a project gets only the parts that it uses', () => {
  const kilobytes = (project: TestProject): number => statSync(project.path(ARCHIVE)).size / 1024;
  const onBrain = { onStop: [declare('true')] };
  expect(bindProject({ brain: 'claudecode', onBrain }).has(FOLDER)).toBe(false);
  expect(kilobytes(bindProject({ brain: 'codex', onBrain }))).toBeLessThan(100);
  const project = bare({ roles: ['guard', 'auditor'], brains: ['claudecode', 'codex'] });
  const full = kilobytes(project);
  project.write('rhachet-hooks.json', { roles: ['auditor'], brains: ['claudecode', 'codex'] });
  expect(kilobytes(project.sync())).toBeLessThan(full - 20);
});

test("an edit of the runtime is drift, the project's own ignore patterns hide none of it, and others' files there stay", () => {
  const project = new TestProject()
    .write('.gitignore', 'run\n*.lock\n*.json\n')
    .write(`${FOLDER}/audit/trail.jsonl`, 'mine');
  project
    .write(`${FOLDER}/notes`, 'mine')
    .configure({ roles: ['guard'], brains: ['codex'] })
    .sync()
    .commitAll();
  expect(project.git('ls-files', FOLDER).stdout).toMatch(/archive.lock\n[\s\S]*package.json\n[\s\S]*\/run\n/);
  expect(project.git('ls-files', `${FOLDER}/audit`).stdout).toBe('');
  const run = project.read(`${FOLDER}/run`);
  project.write(`${FOLDER}/run`, `${run}// edited`).remove(ARCHIVE);
  expect(reportOf(project)).toMatchObject({ findings: [{ kind: 'missing' }, { kind: 'changed' }], diff: '' });
  expect(project.sync().read(`${FOLDER}/run`)).toBe(run);
  project
    .configure({ roles: ['./empty.role.json'] })
    .write('empty.role.json', { slug: 'empty' })
    .sync('--prune');
  expect([project.has(LOCK), readdirSync(project.path(FOLDER))]).toEqual([false, ['audit', 'notes']]);
});

test('a merge of two different runtimes leaves our archive whole, and `sync` settles it', () => {
  const project = bare({ roles: ['guard'], brains: ['codex'] });
  const commitWith = (role: string): TestProject => project.sync('--roles', role).commitAll();
  project.write(SETTINGS, { permissions: { deny: ['Bash(git push:*)'] } }).commitAll();
  project.git('branch', 'other');
  commitWith('permissions').git('checkout', 'other');
  expect(commitWith('auditor').git('merge', 'main').status).toBe(1);
  expect([project.git('status', '--porcelain', ARCHIVE).stdout, refuses(project, 'codex')]).toEqual([
    `UU ${ARCHIVE}\n`,
    true,
  ]);
  expect([project.sync().cli('check').status, refuses(project, 'codex')]).toEqual([0, true]);
});

test("without the install, the config file's hooks warn once a session, and the others run", () => {
  const config =
    "import { hook } from 'rhachet-hooks'; export default { hooks: [hook().id('x').on('shell:before').do(() => {}).build()] };";
  const project = bindProject({
    brain: 'codex',
    onBrain: { onTool: [probe('seen')] },
    settings: { roles: ['guard'] },
    files: { 'rhachet-hooks.config.ts': config },
  }).remove('node_modules');
  const warningIn = (session_id: string): string | undefined =>
    callHook(project, {
      brain: 'codex',
      event: 'PreToolUse',
      payload: { ...shellCall('ls').payload, session_id },
    }).json?.systemMessage;
  const warning = "rhachet-hooks: the config file's hooks did not run: install the project's dependencies";
  expect(['a', 'a', 'b'].map(warningIn)).toEqual([warning, undefined, warning]);
  expect([firedIn(project, 'seen').length, refuses(project, 'codex')]).toEqual([3, true]);
});

test("failMode closed sets each agent's own switch, and holds where the runtime cannot start", () => {
  const project = bare({ roles: ['guard'], brains: registry.list().map(({ id }) => id), failMode: 'closed' });
  const entryIn = (file: string): object => project.readJson(file).hooks.PreToolUse[0].hooks[0];
  expect([SETTINGS, '.codex/hooks.json'].map(entryIn)).toMatchObject([
    { onFailure: 'block' },
    { onFailure: 'block' },
  ]);
  expect(project.readJson('.cursor/hooks.json').hooks.preToolUse).toMatchObject([{ failClosed: true }]);
  const statusIn = (brain: string): number | null => callHook(project, { brain, ...shellCall('ls') }).status;
  expect(['qwen', 'droid'].map(statusIn)).toEqual([0, 0]);
  project.remove(`${FOLDER}/run`);
  expect(['qwen', 'droid'].map(statusIn)).toEqual([2, 2]);
});

test('under failMode closed, a guard that cannot be read from the lock file blocks', () => {
  const project = bare({ roles: ['guard'], brains: ['codex'], failMode: 'closed' });
  project.write(LOCK, project.read(LOCK).replaceAll('"events"', '"event"'));
  expect(callHook(project, { brain: 'codex', ...shellCall('ls') })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is not a hook'),
  });
});

test("a command's refusal outlasts a config that ends the process", () => {
  const handler = "() => process.kill(process.pid, 'SIGKILL')";
  const project = new TestProject()
    .installProduct()
    .useMechanic({ onTool: [declare('echo mine >&2; exit 2')] })
    .configure({ brains: ['codex'] })
    .write(
      'rhachet-hooks.config.mjs',
      `export default { hooks: [{ id: 'a', name: 'a', phase: 'before', events: ['shell:before'], handler: ${handler} }] };`,
    )
    .sync();
  const call = { brain: 'codex', ...shellCall('ls') };
  const refusal = { status: 2, stderr: expect.stringContaining('mine') };
  expect(callHook(project, call)).toMatchObject(refusal);
});

test('the guards get a native matcher, and their checkpoint blocks no prompt even under failMode closed', () => {
  const project = new TestProject()
    .configure({ roles: ['guard'], brains: ['gemini'], failMode: 'closed' })
    .sync();
  const { BeforeAgent, BeforeTool } = project.readJson('.gemini/settings.json').hooks;
  expect([BeforeAgent, BeforeTool].map((groups) => JSON.stringify(groups).includes('--fail-closed'))).toEqual(
    [false, true],
  );
  const matcher = new RegExp(BeforeTool[0].matcher);
  expect(['run_shell_command', 'mcp_db_query', 'glob'].map((tool) => matcher.test(tool))).toEqual([
    true,
    true,
    false,
  ]);
});
