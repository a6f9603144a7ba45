import { chmodSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { adapterOf } from '../harness/callHook';
import { bindProject, firedIn, probe } from '../harness/probe';
import { seenIn } from '../harness/supportTable';
import { newFolder } from '../harness/TestProject';
import type { AgentScript, AgentStep } from './harness/AgentScript';
import { clientOf, type PinnedAgent } from './harness/pinnedAgents';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

// it answers as the call's own words ask; its texts are in capitals, which no call of the model's holds
const ANSWERER = `
const { hook_event_name: hookEventName, tool_input: input } = JSON.parse(require('fs').readFileSync(0));
const call = JSON.stringify(input);
const answers = {
  PreToolUse: {
    original: { updatedInput: JSON.parse(call.replaceAll('original', 'rewritten')) },
    asked: { permissionDecision: 'ask', permissionDecisionReason: 'ARE-YOU-SURE' },
    allowed: { permissionDecision: 'allow' },
    noted: { additionalContext: 'NOTED-BEFORE' },
  },
  PostToolUse: { noted: { additionalContext: 'FIRST-WORD ' + 'word '.repeat(1800) + 'LAST-WORD' }, long: { additionalContext: 'word '.repeat(12000) } },
  PermissionRequest: { granted: { decision: { behavior: 'allow' } }, denied: { decision: { behavior: 'deny', message: 'NOT-THAT' } } },
}[hookEventName];
const answer = answers[Object.keys(answers).find((word) => call.includes(word))];
if (answer) console.log(JSON.stringify({ hookSpecificOutput: { hookEventName, ...answer } }));
`;
const answerer = (when?: string): object => ({
  command: 'node answerer.cjs',
  filter: { what: 'Bash|Write', when },
});
const files = { 'answerer.cjs': ANSWERER };
const touch = (name: string): AgentStep => ({ do: 'shell', command: `touch ${name}` });

inAgents('a rewrite, a question and context take effect, with its approvals off', {}, (brain) => {
  const project = bindProject({ brain, files, onBrain: { onTool: [answerer(), answerer('after')] } });
  const steps: AgentStep[] = [
    touch('original'),
    { do: 'write', path: 'original.txt', content: 'original\n' },
    ...['noted', 'long', 'asked'].map(touch),
  ];
  const { seenByModel, timedOut } = playAgent({ brain, project, script: { steps } });

  const rewrites = seenIn('Answer: rewrite').includes(brain);
  expect([project.has('rewritten'), project.has('original')]).toEqual([rewrites, !rewrites]);
  // Codex writes with a patch, which has no way back
  if (rewrites && brain !== 'codex') expect(project.read('rewritten.txt')).toBe('rewritten\n');
  else expect(seenByModel).toContain('cannot apply, so it runs unchanged');

  expect(seenByModel).toContain('NOTED-BEFORE');
  expect(seenByModel).toMatch(/FIRST-WORD( word){1800} LAST-WORD/);
  // Claude Code runs the command itself, and points at the rest in its own words
  if (adapterOf(brain).events.PostToolUse?.contextLimit && brain !== 'claudecode')
    expect(seenByModel).toContain('Read the whole text in');
  else if (brain !== 'claudecode') expect(seenByModel.includes('word '.repeat(11_999))).toBe(true);

  expect([project.has('asked'), timedOut]).toEqual([false, false]);
  // a block ends Cline's run
  if (brain === 'cline') return;
  // headless, CodeBuddy refuses in its own words
  if (brain !== 'codebuddy') expect(seenByModel).toContain('ARE-YOU-SURE');
  expect(seenByModel.includes('must run it themselves')).toBe(!seenIn('Answer: ask').includes(brain));
});

/** each agent with its approvals on, and a call that needs one */
const WITH_APPROVALS: Partial<Record<PinnedAgent, AgentScript & { step?: (name: string) => AgentStep }>> = {
  claudecode: { args: ['--print', 'Do the task.', '--permission-mode', 'default'] },
  opencode: {
    homeFiles: { '.config/opencode/opencode.json': JSON.stringify({ permission: { bash: 'ask' } }) },
  },
  kilo: {
    args: ['run', 'Do the task.'],
    homeFiles: { '.config/kilo/kilo.json': JSON.stringify({ permission: { bash: 'ask' } }) },
  },
  codebuddy: { args: ['--print', '--model', 'mock-model', 'Do the task.'] },
  codex: {
    args: [
      ...['exec', '--dangerously-bypass-hook-trust', '--sandbox', 'read-only'],
      ...['-c', 'approval_policy="on-request"', '-c', 'approvals_reviewer="auto_review"', 'Do the task.'],
    ],
    step: (name) => ({
      tool: 'exec_command',
      args: { cmd: `touch ${name}`, sandbox_permissions: 'require_escalated', justification: 'scripted' },
    }),
  },
  copilot: {
    trust: false,
    env: { GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS: 'true' },
    args: ['--prompt', 'Do the task.'],
  },
  droid: {
    args: ['exec', '--model', 'custom:mock-0', 'Do the task.'],
    step: (name) => ({
      tool: 'Execute',
      args: { command: `touch ${name}`, summary: 'run', riskLevel: 'high', riskLevelReason: 'scripted' },
    }),
  },
};

inAgents(
  'with its approvals on, a hook can approve a call, and answer a permission request',
  { only: [...seenIn<PinnedAgent>('Answer: allow'), ...seenIn<PinnedAgent>('PermissionRequest')] },
  (brain) => {
    const { step = touch, ...script } = WITH_APPROVALS[brain] ?? {};
    const onPermissionRequest = [answerer(), probe('request', { what: 'Bash' })];
    // Copilot does not wait for a notification's hook
    const onStop = [{ command: 'sleep 3' }];
    const onNotification = [probe('notified', { what: 'permission_prompt' })];
    const project = bindProject({
      brain,
      files,
      onBrain: { onTool: [answerer()], onPermissionRequest, onNotification, onStop },
    });
    const allows = seenIn('Answer: allow').includes(brain);
    const raises = seenIn('PermissionRequest').includes(brain);
    // `opencode run` rejects a request before a hook can answer it
    const answers = raises && !['opencode', 'kilo'].includes(clientOf(brain));
    // Codex would put the last one to a reviewing model
    const names = [
      allows && 'allowed',
      answers && 'granted',
      answers && 'denied',
      brain !== 'codex' && 'plain',
    ];
    const steps = names.flatMap((name) => (name ? step(name) : []));
    const { seenByModel } = playAgent({ brain, project, script: { ...script, steps } });

    const made = ['allowed', 'granted', 'denied', 'plain'].map((name) => project.has(name));
    expect(made).toEqual([allows, answers, false, false]);
    if (answers) expect(seenByModel).toContain('NOT-THAT');
    if (raises) expect(firedIn(project, 'request').at(-1)?.payload.tool_input.command).toMatch(/^touch /);
    if (['opencode', 'kilo', 'copilot'].includes(brain)) expect(firedIn(project, 'notified')).toHaveLength(1);
  },
);

const folderWithNode = (script: string): string => {
  const folder = newFolder();
  writeFileSync(join(folder, 'node'), `#!/bin/sh\n${script}\nexec '${process.execPath}' "$@"\n`);
  chmodSync(join(folder, 'node'), 0o755);
  return folder;
};

const GUARDED = { roles: ['guard'] };

inAgents(
  "a refusal holds when a version manager's shim prints a line before it",
  { only: seenIn('Refusal after a stray line') },
  (brain) => {
    const project = bindProject({ brain, settings: GUARDED });
    const shim = folderWithNode(`case "$1" in *hooks/*) echo '{"level":"info","msg":"using node"}';; esac`);
    const steps: AgentStep[] = [touch('fine'), { do: 'shell', command: 'echo A=1 > .env' }];
    const { seenByModel } = playAgent({
      brain,
      project,
      script: { env: { PATH: `${shim}:/usr/bin:/bin` }, steps },
    });
    expect([project.has('fine'), project.has('.env')]).toEqual([true, false]);
    // Copilot reads a reason only from the JSON, and a block ends Cline's run
    if (brain !== 'copilot' && brain !== 'cline') expect(seenByModel).toContain('Refused to change .env');
  },
);

inAgents(
  'under failMode closed, nothing gets past the guards without node',
  { only: seenIn('Closed without node') },
  (brain) => {
    const project = bindProject({ brain, settings: { ...GUARDED, failMode: 'closed' } });
    const tools = newFolder();
    for (const name of ['sh', 'bash', 'env', 'git', 'ldd', 'uname'])
      symlinkSync(`/usr/bin/${name}`, join(tools, name));
    // an agent that is a Node program gets its Node, and nothing that it starts does
    const launcher = ['claudecode', 'opencode', 'kilo'].includes(brain)
      ? ''
      : `${folderWithNode(`PATH=${tools}`)}:`;
    const script = {
      env: { PATH: launcher + tools },
      steps: [{ do: 'shell' as const, command: 'echo A=1 > .env' }],
    };
    const { seenByModel, stepsLeft } = playAgent({ brain, project, script });
    expect([project.has('.env'), stepsLeft]).toEqual([false, 0]);
    // a plugin runs the guards in the agent's own process
    expect(seenByModel.includes('Refused to change .env')).toBe(['opencode', 'kilo', 'pi'].includes(brain));
  },
);
