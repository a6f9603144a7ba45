// VS Code cannot run here: these payloads, and `readAsVsCode`, follow the source of its Copilot extension.
import type { AgentEvent } from '../../src/domain/events';
import { callHook } from '../harness/callHook';
import { bindProject, firedIn, probe } from '../harness/probe';
import type { Json, TestProject } from '../harness/TestProject';

const REWRITE = `const { tool_input } = JSON.parse(require('fs').readFileSync(0));
const updatedInput = { ...tool_input, new_string: 'three' };
console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', updatedInput } }));`;

let project: TestProject;
beforeAll(() => {
  project = bindProject({
    brain: 'copilot',
    settings: { roles: ['guard'] },
    files: { 'rewrite.cjs': REWRITE },
    onBrain: {
      onBoot: [probe('boot print booted')],
      onTool: [
        { command: 'node rewrite.cjs', filter: { what: 'Edit' } },
        probe('after block again', { what: 'Write', when: 'after' }),
      ],
      onStop: [probe('stop block-once more')],
    },
  });
});

/** exit 2 with stderr is a refusal; otherwise it reads only `hookSpecificOutput` */
const readAsVsCode = (event: AgentEvent, fields: object, env = {}): Json => {
  const payload = { hook_event_name: event, session_id: 's', cwd: project.dir, ...fields };
  const { status, stderr, json } = callHook(project, { brain: 'copilot', event, payload }, { env });
  return status === 2
    ? { permissionDecision: 'deny', permissionDecisionReason: stderr }
    : json?.hookSpecificOutput;
};
const before = (tool_name: string, tool_input: object, env = {}): Json =>
  readAsVsCode('PreToolUse', { tool_name, tool_input }, env);

test.each([
  ['run_in_terminal', { command: 'git push --force origin main' }],
  ['send_to_terminal', { command: 'echo A=1 > .env' }],
  ['create_and_run_task', { task: { command: 'git', args: ['push', '--force', 'origin', 'main'] } }],
  ['create_file', { filePath: '.env', content: 'A=1' }],
  ['insert_edit_into_file', { filePath: '.env', code: 'A=1' }],
  ['multi_replace_string_in_file', { replacements: [{ filePath: 'a' }, { filePath: '.env' }] }],
  ['apply_patch', { input: '*** Begin Patch\n*** Add File: .env\n+A=1\n*** End Patch', explanation: 'adds' }],
])('the guards stop its %s', (name, input) => {
  expect(before(name, input)?.permissionDecision).toMatch(/^(deny|ask)$/);
});

test('harmless work passes, and a refusal holds under PowerShell', () => {
  expect(before('run_in_terminal', { command: 'ls' })).toBeUndefined();
  expect(
    before('create_file', { filePath: '.env', content: '' }, { PSModulePath: '/modules' }),
  ).toMatchObject({
    permissionDecision: 'deny',
    permissionDecisionReason: expect.stringContaining('.env'),
  });
});

test('a rewrite comes back in its own keys', () => {
  const edit = { filePath: project.path('a'), oldString: 'one', newString: 'two' };
  const rewritten = { ...edit, newString: 'three' };
  expect(before('replace_string_in_file', edit).updatedInput).toEqual(rewritten);
  expect(
    before('multi_replace_string_in_file', { explanation: 'x', replacements: [edit] }).updatedInput,
  ).toEqual({
    explanation: 'x',
    replacements: [rewritten],
  });
});

test('context reaches it, and a stop hook makes it go on', () => {
  expect(readAsVsCode('SessionStart', { source: 'new' }).additionalContext).toBe('BOOTED-startup');
  const call = { tool_name: 'create_file', tool_input: { filePath: 'a' }, tool_response: 'Created.' };
  expect(readAsVsCode('PostToolUse', call).additionalContext).toBe('AGAIN');
  expect(firedIn(project, 'after')).toMatchObject([
    { payload: { tool_name: 'Write', tool_response: 'Created.' } },
  ]);
  expect(readAsVsCode('Stop', { stop_hook_active: false })).toMatchObject({
    decision: 'block',
    reason: 'MORE',
  });
});
