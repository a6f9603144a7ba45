import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { registry } from '../../src/adapters/registry';
import { eventsOf, nativeNameOf } from '../../src/domain/AgentWire';
import type { AgentEvent } from '../../src/domain/events';
import { adapterOf, callHook, capturedPayload, PAYLOADS } from '../harness/callHook';
import { bindProject, firedIn, probe } from '../harness/probe';
import type { Json } from '../harness/TestProject';

const decode = (brain: string, event: AgentEvent, raw: Json) =>
  adapterOf(brain).decode({ event, raw, cwd: '/repo' });
const fixture = (brain: string, name: string): Json =>
  JSON.parse(readFileSync(join(PAYLOADS, brain, `${name}.json`), 'utf8'));

const NOTES = '/repo/notes.txt';
const TOOL_CALLS = {
  '': { tool_name: 'Bash', tool_input: { command: 'echo hello' } },
  '.write': { tool_name: 'Write', tool_input: { file_path: NOTES, content: 'one\n' } },
  '.edit': { tool_name: 'Edit', tool_input: { file_path: NOTES, old_string: 'one', new_string: 'two' } },
  '.read': { tool_name: 'Read', tool_input: { file_path: NOTES } },
};

describe.each(['codex', 'gemini', 'copilot', 'qwen', 'droid', 'cline'])("%s's captured payloads", (brain) => {
  const nameOf = (event: AgentEvent): string => nativeNameOf(adapterOf(brain), event) as string;

  test("read as Claude Code's", () => {
    for (const event of ['PreToolUse', 'PostToolUse'] as const)
      for (const [suffix, expected] of Object.entries(TOOL_CALLS)) {
        // Codex reads with a shell command
        if (brain === 'codex' && suffix === '.read') continue;
        const calls = decode(brain, event, fixture(brain, nameOf(event) + suffix));
        expect(calls).toMatchObject([
          { payload: { ...expected, hook_event_name: event, session_id: expect.any(String), cwd: '/repo' } },
        ]);
      }
    expect(decode(brain, 'PostToolUse', fixture(brain, nameOf('PostToolUse')))[0]?.facts.stdout?.trim()).toBe(
      'hello',
    );
    expect(decode(brain, 'SessionStart', fixture(brain, nameOf('SessionStart')))[0]?.payload.source).toBe(
      'startup',
    );
  });

  test('are refused, through the entry that sync wrote, in the way that the agent obeys', () => {
    const project = bindProject({
      brain,
      onBrain: { onTool: [probe('guard block not-that', { what: 'Write|Edit' })] },
    });
    const call = (suffix: string) =>
      callHook(project, {
        brain,
        event: 'PreToolUse',
        payload: capturedPayload(project, brain, nameOf('PreToolUse') + suffix),
      });
    expect(call('').status).toBe(0);
    const denial = { permissionDecision: 'deny', permissionDecisionReason: 'NOT-THAT' };
    expect(call('.write')).toMatchObject(
      {
        gemini: { status: 2, json: { decision: 'deny', reason: 'NOT-THAT', systemMessage: 'NOT-THAT' } },
        copilot: { status: 2, json: denial },
        cline: { status: 0, stdout: 'HOOK_CONTROL\t{"cancel":true,"errorMessage":"NOT-THAT"}\n' },
      }[brain] ?? { status: 2, json: { hookSpecificOutput: denial }, stderr: 'NOT-THAT\n' },
    );
    const raw = capturedPayload(project, brain, `${nameOf('PreToolUse')}.write`);
    expect(firedIn(project, 'guard')).toMatchObject([
      { payload: { rhachet_hooks: { brain, raw } }, env: { brain, projectDir: project.dir } },
    ]);
  });
});

test("OpenCode's relative paths become absolute, and a patch that is a bare string is still read", () => {
  expect(
    decode('opencode', 'PreToolUse', fixture('opencode', 'tool.execute.before.write.relative'))[0]?.payload
      .tool_input,
  ).toEqual({
    file_path: '/repo/rel.txt',
    content: 'x',
  });
  expect(
    decode('copilot', 'PreToolUse', fixture('copilot', 'PreToolUse.apply_patch'))[0]?.payload,
  ).toMatchObject({
    tool_name: 'Write',
    tool_input: { file_path: '/repo/p.txt', content: 'x\n' },
  });
});

test('a patch is one call per file, moves and deletions included, whatever its line ends', () => {
  const lines = [
    '*** Begin Patch',
    '*** Add File: a b.txt',
    '+*** Delete File: data',
    '*** Update File: c',
    '@@',
    ' same',
    '-one',
    '+two',
  ];
  const patch = [
    ...lines,
    '*** Update File: d',
    '*** Move to: ../e',
    '+x',
    '  *** Delete File: f ',
    '*** End Patch',
  ].join('\r\n');
  const calls = decode('codex', 'PreToolUse', { tool_name: 'apply_patch', tool_input: { command: patch } });
  expect(
    calls.map(({ payload, facts }) => [
      payload.tool_name,
      ...Object.values(payload.tool_input ?? {}),
      facts.deleted,
    ]),
  ).toEqual([
    ['Write', '/repo/a b.txt', '*** Delete File: data\n', undefined],
    ['Edit', '/repo/c', 'one', 'two', undefined],
    ['Edit', '/repo/d', '', '', true],
    ['Write', '/e', 'x\n', undefined],
    ['Edit', '/repo/f', '', '', true],
  ]);
});

test("each of Cline's batched commands is a call of its own", () => {
  const input = { commands: ['ls', { command: 'git', args: ['commit', '-m', 'a b'] }] };
  const calls = decode('cline', 'PreToolUse', { tool_call: { name: 'run_commands', input } });
  expect(calls.map(({ payload }) => payload.tool_input?.command)).toEqual(['ls', "git commit -m 'a b'"]);
});

test("Qwen's repeated prompt event reaches no hook, and the start of Cline's subagent is no boot", () => {
  expect(decode('qwen', 'UserPromptSubmit', fixture('qwen', 'UserPromptSubmit'))).toHaveLength(1);
  expect(decode('qwen', 'UserPromptSubmit', fixture('qwen', 'UserPromptSubmit.after-tool'))).toEqual([]);
  expect(
    decode('cline', 'SessionStart', { ...fixture('cline', 'TaskStart'), parent_agent_id: 'main' }),
  ).toMatchObject([{ payload: { hook_event_name: 'SubagentStart' } }]);
});

test.each([
  [
    'cursor',
    { tool_name: 'Shell', tool_input: { command: 'ls' }, conversation_id: 'c' },
    { status: 2, json: { permission: 'deny', agent_message: 'NO' } },
  ],
  [
    'kiro',
    { tool_name: 'execute_bash', tool_input: { command: 'ls' }, session_id: 'c' },
    { status: 2, stderr: 'NO\n' },
  ],
])(
  '%s, with a payload written from its documentation, is refused in its documented way',
  (brain, payload, expected) => {
    const project = bindProject({
      brain,
      onBrain: { onBoot: [probe('boot print hi')], onTool: [probe('guard block no', { what: 'Bash' })] },
    });
    expect(callHook(project, { brain, event: 'PreToolUse', payload })).toMatchObject(expected);
    expect(
      callHook(project, { brain, event: 'SessionStart', payload: { hook_event_name: 'sessionStart' } })
        .stdout,
    ).toBe(brain === 'cursor' ? '{"additional_context":"HI-startup"}\n' : 'HI-startup');
  },
);

test('no decoder throws on a payload with any value in any place', () => {
  const samples = readdirSync(PAYLOADS).flatMap((brain) =>
    readdirSync(join(PAYLOADS, brain)).map((file) => fixture(brain, file.slice(0, -5))),
  );
  const damage = (value: Json, path: number[], junk: unknown): Json => {
    const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
    const key = keys[(path[0] ?? 0) % keys.length];
    return key === undefined || path.length === 0
      ? junk
      : Object.assign(structuredClone(value), { [key]: damage(value[key], path.slice(1), junk) });
  };
  const path = fc.array(fc.nat(), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(fc.constantFrom(...samples), path, fc.jsonValue({ maxDepth: 2 }), (sample, at, junk) => {
      for (const agent of registry.list())
        for (const event of eventsOf(agent))
          for (const { payload } of decode(agent.id, event, damage(sample, at, junk)))
            expect(payload.cwd).toMatch(/^\//);
    }),
    { seed: 11, numRuns: 300 },
  );
});
