import { registry } from '../../src/adapters/registry';
import pins from '../clients/harness/pins.json' with { type: 'json' };
import { callHook, shellCall } from '../harness/callHook';
import { declare, projectWith, reportOf } from '../harness/claudeSettings';
import { bindProject } from '../harness/probe';
import { SETTINGS, type TestProject } from '../harness/TestProject';

test('the oldest version that doctor accepts is the oldest that the client tests play', () => {
  const pinned = Object.entries(pins).flatMap(([id, pin]) => ('older' in pin ? [[id, pin.older[0]]] : []));
  const claimed = registry
    .list()
    .flatMap(({ id, oldestVersion }) => (oldestVersion ? [[id, oldestVersion]] : []));
  expect(Object.fromEntries(claimed)).toEqual(Object.fromEntries(pinned));
});

describe("Claude Code's recent events", () => {
  const eventsOf = (project: TestProject): string[] => Object.keys(project.readJson(SETTINGS).hooks);
  const noticesOf = (project: TestProject): string[] =>
    reportOf(project).notices.flatMap(({ code, message }: Record<string, string>) =>
      code === 'event-recent' ? message : [],
    );

  test("a skill's commands get an entry only on request, and then with a notice", () => {
    const project = bindProject({ brain: 'claudecode', settings: { roles: ['guard', 'auditor'] } });
    expect(eventsOf(project)).not.toContain('PreSkillShellCommand');
    expect(project.read(SETTINGS)).not.toContain('$CLAUDE_PROJECT_DIR');
    expect(noticesOf(project)).toEqual([]);

    project.configure({ guard: { skillCommands: true } }).cli('sync');
    expect(eventsOf(project)).toContain('PreSkillShellCommand');
    expect(noticesOf(project)).toEqual([expect.stringContaining('2.1.332')]);

    project.configure({ guard: {} }).cli('sync');
    expect(eventsOf(project)).not.toContain('PreSkillShellCommand');
  });

  test('the newest of the declared events is named, with its first version', () => {
    const project = projectWith({ onPostToolBatch: [declare('true')], onSetup: [declare('true')] });
    expect(noticesOf(project)).toEqual([expect.stringMatching(/PostToolBatch needs Claude Code 2\.1\.118/)]);
  });
});

describe.each([
  ['copilot', 'Bash'],
  ['kiro', 'execute_bash'],
  ['gemini', 'run_shell_command'],
])('%s, which refuses a tool or shows a stack trace when its hook fails', (brain, tool_name) => {
  const { event, payload } = shellCall('ls');
  const statusOf = (project: TestProject): number | null =>
    callHook(project, { brain, event, payload: { ...payload, tool_name } }).status;

  test.each([
    ['open', true],
    ['closed', false],
  ])('under failMode %s, it goes on where the runtime is absent: %s', (failMode, goesOn) => {
    const onBrain = { onTool: [declare('echo why >&2; exit 2')] };
    const project = bindProject({ brain, onBrain, settings: { failMode } });
    expect(project.cli('check').status).toBe(0);
    expect(statusOf(project)).toBe(2);
    expect(statusOf(project.remove('.rhachet-hooks')) === 0).toBe(goesOn);
  });
});

test("without node, the checkpoint's entry does not make Gemini refuse a prompt", () => {
  const project = bindProject({ brain: 'gemini', settings: { roles: ['guard'] } });
  const [{ command }] = project.readJson('.gemini/settings.json').hooks.BeforeAgent[0].hooks;
  expect(project.run('/bin/sh', ['-c', `PATH=/nowhere; ${command}`])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('not found'),
  });
  expect(project.cli('check').status).toBe(0);
});
