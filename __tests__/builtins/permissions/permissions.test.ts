import { createPermissionHooks } from '../../../src/builtins/permissions/permissions';
import type { HookEvent } from '../../../src/domain/HookEvent';
import { HookEngine } from '../../../src/runtime/engine/HookEngine';
import { passesIf, type ToolUse } from '../../../src/shell/matchRule';
import { callHook, shellCall } from '../../harness/callHook';
import { reportOf } from '../../harness/claudeSettings';
import { CALLS, RULES, type RuleStep, withRuleFiles } from '../../harness/permissionRules';
import { bindProject, firedIn, probe } from '../../harness/probe';
import { SETTINGS, TestProject } from '../../harness/TestProject';

describe('the matching agrees with what Claude Code was seen to do', () => {
  const project = withRuleFiles(new TestProject());
  const root = project.dir;
  // it does not work out what a variable holds
  const calls = CALLS.filter(({ step }) => !JSON.stringify(step).includes('$X'));

  test('for deny rules', async () => {
    const carried = RULES.filter((rule) => !rule.startsWith('Write'));
    const engine = new HookEngine({
      hooks: createPermissionHooks(carried, ['Read', 'Grep', 'Glob']),
      settings: { cwd: root, failMode: 'closed' },
    });
    const eventOf = (step: RuleStep): object =>
      step.do === 'shell'
        ? { type: 'shell:before', command: step.command, cwd: root }
        : { type: `file:${step.do}`, path: project.path(step.path) };
    const wrong: RuleStep[] = [];
    for (const { step, isDenied } of calls)
      if (
        (await engine.isBlocked({ ...eventOf(step), metadata: {} } as HookEvent, { name: 'test' }))
          .blocked !== isDenied
      )
        wrong.push(step);
    expect(wrong).toEqual([]);
  });

  test('for `if`', async () => {
    const useOf = (step: RuleStep): ToolUse =>
      step.do === 'shell'
        ? { tool: 'Bash', input: step, root }
        : { tool: step.do === 'read' ? 'Read' : 'Write', input: { file_path: step.path }, root };
    const wrong: RuleStep[] = [];
    for (const { step, passesAnIf } of CALLS)
      if ((await Promise.all(RULES.map((rule) => passesIf(rule, useOf(step))))).includes(true) !== passesAnIf)
        wrong.push(step);
    expect(wrong).toEqual([]);
  });
});

test.each([
  [
    'WebFetch(domain:*.example.test)',
    'WebFetch',
    { url: 'https://A.example.test/x' },
    { url: 'https://example.org/a.example.test' },
  ],
  ['Task(Explore)', 'Agent', { subagent_type: 'Explore' }, { subagent_type: 'Plan' }],
  ['Agent(model:opus)', 'Agent', { model: 'opus' }, {}],
])('%s matches by its own part of the input', async (rule, tool, hit, miss) => {
  expect(await Promise.all([hit, miss].map((input) => passesIf(rule, { tool, input, root: '/' })))).toEqual([
    true,
    false,
  ]);
});

describe('a rule about a program that only reads', () => {
  const deny = ['ls:*', 'sed:*', 'grep *', 'find:*', 'cd:*', 'tee:*', 'cat .env'].map(
    (rule) => `Bash(${rule})`,
  );
  const isBlocked = async (command: string, toolNames: string[]): Promise<boolean> => {
    const hooks = createPermissionHooks([...deny, 'Read(private/**)'], toolNames);
    const event = { type: 'shell:before', command, cwd: '/app', metadata: {} } as HookEvent;
    const engine = new HookEngine({ hooks, settings: { cwd: '/app', failMode: 'closed' } });
    return (await engine.isBlocked(event, { name: 'test' })).blocked;
  };

  test.each(['ls src', "sed -n '1,9p' a.ts", 'grep -rin a src', 'find . -name a', 'cd src && npm test'])(
    'denies %s only in an agent that has a tool for it',
    async (command) =>
      expect([await isBlocked(command, []), await isBlocked(command, ['Read', 'Grep', 'Glob'])]).toEqual([
        false,
        true,
      ]),
  );

  test.each([
    'sed -i s/a/b/ a.ts',
    'ls && sed -Ei.bak s/a/b/ a.ts',
    'find . -name a -delete',
    'ls | tee a',
    'cat .env',
    'grep a private/notes',
    'cd private && sed -n 1p notes',
  ])('leaves %s denied', async (command) => expect(await isBlocked(command, [])).toBe(true));

  test('is waived for Codex alone by the committed runtime, and `list` says so', () => {
    const project = bindProject({
      brain: 'codex',
      settings: { roles: ['permissions'], brains: ['codex', 'droid'] },
      files: { [SETTINGS]: { permissions: { deny } } },
    });
    const tryIn = (brain: string): string => project.cli('try', 'shell', 'ls', '--brain', brain).stdout;
    expect(callHook(project, { brain: 'codex', ...shellCall('ls') }).status).toBe(0);
    expect(tryIn('droid')).toContain('Bash(ls:*)');
    expect(project.cli('list').stdout).toContain('has no tool in place of ls, sed, grep, find, cd');
  });
});

test('a rule may name a whole MCP server', async () => {
  const passes = (tool: string): Promise<boolean> => passesIf('mcp__db', { tool, input: {}, root: '/' });
  expect(await Promise.all(['mcp__db__drop', 'mcp__dbx__drop'].map(passes))).toEqual([true, false]);
});

test('the runtime runs a hook with `if` only for a call that matches', () => {
  const project = bindProject({
    brain: 'codex',
    onBrain: { onTool: [{ ...probe('push'), if: 'Bash(git push:*)' }] },
  });
  for (const command of ['ls', 'cd a && git push -u'])
    callHook(project, { brain: 'codex', ...shellCall(command) });
  expect(firedIn(project, 'push')).toMatchObject([
    { payload: { tool_input: { command: 'cd a && git push -u' } } },
  ]);
});

describe('the role permissions', () => {
  const deny = ['// why', 'Bash(touch:*)', 'Read(private/**)', 'Write(gen/**)', 'PowerShell(Remove-Item *)'];
  const setUp = (): TestProject =>
    bindProject({ brain: 'codex', files: { [SETTINGS]: { permissions: { deny } } } });
  const noticesOf = (project: TestProject): string[] =>
    reportOf(project).notices.map(({ message }: { message: string }) => message);

  test('is suggested by a notice, and named by `init --hooks`, which says what it cannot carry', () => {
    const project = setUp();
    expect(noticesOf(project)).toEqual([
      expect.stringContaining('only Claude Code follows its 4 deny rules'),
    ]);
    expect(project.cli('init', '--hooks').status).toBe(0);
    expect(project.readJson('package.json')['rhachet-hooks'].roles).toEqual(['mechanic', 'permissions']);
    expect(noticesOf(project)).toEqual([
      expect.stringContaining('PowerShell(Remove-Item *) cannot be carried'),
      expect.stringContaining('Write(gen/**) denies nothing'),
    ]);
  });

  test('denies in the other agent with nothing installed, starts no process in Claude Code, and follows an edit of the rules', () => {
    const project = setUp()
      .configure({ roles: ['permissions'] })
      .sync();
    expect(project.readJson(SETTINGS)).toEqual({ permissions: { deny } });
    const statusOf = (command: string): number | null =>
      callHook(project, { brain: 'codex', ...shellCall(command) }).status;
    project.editJson(SETTINGS, ({ permissions }) => permissions.deny.push('Bash(mkdir:*)'));
    expect(project.cli('check').status).toBe(1);
    project.sync().remove('node_modules');
    expect(['ls', 'touch a', 'mkdir a', 'cd private && cat notes'].map(statusOf)).toEqual([0, 2, 2, 2]);
  });
});
