import type { Verdict } from '../../src/domain/AgentCall';
import { failureBlocks } from '../../src/domain/AgentWire';
import type { AgentEvent } from '../../src/domain/events';
import { adapterOf, callHook } from '../harness/callHook';
import { declare } from '../harness/claudeSettings';
import { bindProject, probe } from '../harness/probe';
import { type Json, TestProject } from '../harness/TestProject';

const decode = (brain: string, event: AgentEvent, raw: Json) =>
  adapterOf(brain).decode({ event, raw, cwd: '/repo' });
const answer = (brain: string, event: AgentEvent, verdict: Partial<Verdict>, failsClosed = false): Json => {
  const whole = { block: null, context: null, warning: null, ...verdict };
  const { stdout, exitCode } = adapterOf(brain).encode({ event, verdict: whole, failsClosed });
  return { exitCode, ...(stdout && JSON.parse(stdout)) };
};

test('Cursor gets an answer where it would take silence for a failure, and no approval elsewhere', () => {
  expect(answer('cursor', 'PreToolUse', {})).toEqual({ exitCode: 0 });
  expect(answer('cursor', 'PreToolUse', {}, true)).toEqual({ exitCode: 0, permission: 'allow' });
  expect(answer('cursor', 'UserPromptSubmit', {}, true)).toEqual({ exitCode: 0, continue: true });
});

test.each([
  ['kiro', 'Stop', { decision: 'block', reason: 'more' }],
  ['cursor', 'SubagentStop', { followup_message: 'more' }],
] as const)('%s goes on at %s, as its documentation says', (brain, event, expected) => {
  expect(answer(brain, event, { block: 'more' })).toEqual({ exitCode: 0, ...expected });
});

test("a null in a rewritten input is the tool's own, and stays", () => {
  expect(answer('cursor', 'PreToolUse', { input: { a: null } }).updated_input).toEqual({ a: null });
  expect(answer('codex', 'PreToolUse', { input: { a: null } }).hookSpecificOutput).toEqual({
    hookEventName: 'PreToolUse',
    permissionDecision: 'allow',
    updatedInput: { a: null },
  });
});

test('the approval of a rewritten call does not cover the original, where the rewrite cannot apply', () => {
  const hookSpecificOutput = {
    hookEventName: 'PreToolUse',
    permissionDecision: 'allow',
    updatedInput: { file_path: 'safe' },
  };
  const project = bindProject({
    brain: 'droid',
    onBrain: { onTool: [declare(`echo '${JSON.stringify({ hookSpecificOutput })}'`)] },
  });
  const call = (tool_name: string, tool_input: object): Json =>
    callHook(project, { brain: 'droid', event: 'PreToolUse', payload: { tool_name, tool_input } }).json;
  expect(call('Create', { file_path: 'a' })).toEqual({ hookSpecificOutput });
  expect(call('ApplyPatch', { input: '*** Add File: a\n+x' })).toEqual({
    systemMessage: expect.stringContaining('runs unchanged'),
  });
});

test.each([
  ['cursor', { tool_name: 'Shell', tool_output: '{"exitCode":3,"stdout":"oops"}' }, 'Exit code 3\noops'],
  ['kiro', { tool_name: 'read_file', tool_response: { success: false } }, '{"success":false}'],
  ['kiro', { tool_name: 'execute_bash', tool_response: 'oops\n\nExit Code: 3' }, 'Exit code 3\noops'],
])("%s's ordinary after-event for a tool that failed is Claude Code's failure", (brain, raw, error) => {
  expect(decode(brain, 'PostToolUse', raw)).toMatchObject([
    { payload: { hook_event_name: 'PostToolUseFailure', error } },
  ]);
});

test('context that an agent does not take is said aloud, once', () => {
  const project = bindProject({
    brain: 'qwen',
    onBrain: { onSubagentStart: [probe('began context brief')] },
  });
  const call = { brain: 'qwen', event: 'SubagentStart', payload: { session_id: 's' } } as const;
  expect(callHook(project, call).json).toEqual({
    systemMessage: expect.stringContaining('does not take at SubagentStart'),
  });
  expect(callHook(project, call).stdout).toBe('');
});

test("CodeBuddy's boot context comes with the prompt, and is not called lost", () => {
  const project = bindProject({ brain: 'codebuddy', onBrain: { onBoot: [declare('echo brief')] } });
  const call = (event: AgentEvent) =>
    callHook(project, { brain: 'codebuddy', event, payload: { session_id: 's' } });
  expect(call('SessionStart')).toMatchObject({ stdout: '', stderr: '' });
  expect(call('UserPromptSubmit').json.hookSpecificOutput.additionalContext).toBe('brief');
});

test.each(['codebuddy', 'pi'])(
  'under failMode "closed", a hook that fails does not keep %s from compacting',
  (brain) => {
    const blocks = (event: AgentEvent, onFailure?: 'block'): boolean =>
      failureBlocks(adapterOf(brain), event, { failMode: 'closed', onFailure });
    expect([
      blocks('PreToolUse'),
      blocks('PreCompact'),
      blocks('PreCompact', 'block'),
      blocks('Stop', 'block'),
    ]).toEqual([true, false, true, false]);
  },
);

test("a command's exit code comes from Codex's transcript, by the call's id", () => {
  const record = (id: string, exit_code: number): string =>
    `${JSON.stringify({ payload: { item: { type: 'CommandExecution', id, aggregated_output: '"exit_code":9', exit_code } } })}\n`;
  const folder = new TestProject().write(
    'rollout.jsonl',
    `${'x'.repeat(3e6)}\n${record('a', 3)}${record('b', 0)}`,
  );
  const callOf = (tool_use_id: string, file = 'rollout.jsonl'): unknown[] =>
    decode('codex', 'PostToolUse', {
      tool_name: 'Bash',
      tool_use_id,
      transcript_path: folder.path(file),
    }).flatMap(({ payload, facts }) => [payload.hook_event_name, facts.exitCode]);
  expect(callOf('a')).toEqual(['PostToolUseFailure', 3]);
  expect(callOf('b')).toEqual(['PostToolUse', 0]);
  expect(callOf('c')).toEqual(['PostToolUse', undefined]);
  expect(callOf('a', 'absent')).toEqual(['PostToolUse', undefined]);
});

describe("a command's shell", () => {
  const { platform, env } = process;
  const shellOn = (value: string, brain: string, tool_name: string, variables: object = {}): unknown => {
    Object.defineProperty(process, 'platform', { value });
    process.env = { ...variables };
    const tool_input = { command: 'dir' };
    return decode(brain, 'PreToolUse', {
      tool_name,
      tool_input,
      input: { tool: tool_name, args: tool_input },
    })[0]?.facts.shell;
  };
  afterEach(() => {
    Object.defineProperty(process, 'platform', { value: platform });
    process.env = env;
  });

  test.each([
    ['claudecode', 'Bash', {}, undefined],
    ['codex', 'Bash', {}, 'powershell'],
    ['gemini', 'run_shell_command', {}, 'powershell'],
    ['copilot', 'run_in_terminal', {}, 'powershell'],
    ['qwen', 'run_shell_command', {}, 'cmd'],
    ['qwen', 'run_shell_command', { MSYSTEM: 'MINGW64' }, undefined],
    ['opencode', 'bash', {}, 'powershell'],
    ['opencode', 'bash', { SHELL: 'C:\\Git\\bin\\bash.exe' }, undefined],
    ['opencode', 'bash', { SHELL: 'pwsh.exe' }, 'powershell'],
  ])("on Windows, for %s's %s with %j, is %s", (brain, name, variables, shell) => {
    expect(shellOn('win32', brain, name, variables)).toBe(shell);
    expect(shellOn('linux', brain, name, variables)).toBeUndefined();
  });

  test("follows the tool's name on any system", () => {
    const names = ['execute_bash', 'execute_pwsh', 'execute_cmd'];
    expect(names.map((name) => shellOn('linux', 'kiro', name))).toEqual([undefined, 'powershell', 'cmd']);
  });
});
