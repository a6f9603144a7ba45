import { bindProject, firedIn, probe } from '../harness/probe';
import { newFolder } from '../harness/TestProject';
import type { AgentStep } from './harness/AgentScript';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

const BASH_GUARD = { onTool: [probe('guard block not-that touch', { what: 'Bash' })] };

// a login shell may drop the folder of Codex's `apply_patch` from the PATH
const exec = (cmd: string, workdir?: string): AgentStep => ({
  tool: 'exec_command',
  args: { cmd, workdir, login: false },
});

inAgents('a patch inside a shell command reaches a Write hook, once', { only: ['codex'] }, (brain) => {
  const project = bindProject({
    brain,
    onBrain: { onTool: [probe('guard block not-that refused', { what: 'Write' })] },
  });
  const patch = (file: string): string => `*** Begin Patch\n*** Add File: ${file}\n+hi\n*** End Patch`;
  const heredoc = (file: string): string => `apply_patch <<'EOF'\n${patch(file)}\nEOF`;
  const steps = [
    exec(heredoc('a')),
    exec(`cd sub && ${heredoc('b')}`),
    exec(`mkdir -p new && cd new && ${heredoc('c')}`),
    exec(`${heredoc('d')}\necho done`, project.path('sub')),
    exec(`apply_patch '${patch('e')}'`),
    exec(`true; ${heredoc('refused')}`),
  ];
  playAgent({ brain, project, script: { steps } });
  const files = ['a', 'sub/b', 'new/c', 'sub/d', 'e', 'refused'];
  expect(firedIn(project, 'guard').map(({ payload }) => payload.tool_input.file_path)).toEqual(
    files.map((file) => project.path(file)),
  );
  expect(files.filter((file) => !project.has(file))).toEqual(['refused']);
});

inAgents(
  'a workdir outside the project, or in another repository, is guarded',
  { only: ['codex'] },
  (brain) => {
    const project = bindProject({ brain, onBrain: BASH_GUARD });
    project.git('init', 'nested');
    const folders = [newFolder(), project.path('nested')];
    const steps = folders.map((folder) => exec(`touch ${project.path('made')}`, folder));
    playAgent({ brain, project, script: { steps } });
    expect(firedIn(project, 'guard')).toMatchObject(
      folders.map((cwd) => ({ cwd: project.dir, payload: { cwd } })),
    );
    expect(project.has('made')).toBe(false);
  },
);

inAgents('a command in a monitor is guarded, behind tool_call too', { only: ['qwen'] }, (brain) => {
  const project = bindProject({ brain, onBrain: BASH_GUARD });
  const steps = [
    { tool: 'tool_search', args: { query: 'select:monitor' } },
    { tool: 'tool_call', args: { name: 'monitor', arguments: { command: 'touch made' } } },
  ];
  expect(playAgent({ brain, project, script: { steps } }).seenByModel).toContain('NOT-THAT');
  expect(project.has('made')).toBe(false);
});

inAgents('it obeys the answers that outlast PowerShell', { only: ['codex'] }, (brain) => {
  const project = bindProject({
    brain,
    onBrain: {
      ...BASH_GUARD,
      onTalk: [probe('talk block no-secrets codes')],
      onStop: [probe('stop block-once run-the-tests')],
    },
  });
  const env = { PSModulePath: '/modules' };
  const { seenByModel } = playAgent({
    brain,
    project,
    script: { env, steps: [{ do: 'shell', command: 'touch made' }] },
  });
  expect(project.has('made')).toBe(false);
  expect(seenByModel).toMatch(/NOT-THAT.*RUN-THE-TESTS/s);
  expect(
    playAgent({ brain, project, script: { env, prompt: 'Publish the codes.' } }).seenByModel,
  ).not.toContain('the codes');
});

inAgents("a skill's own shell command is guarded", { only: ['claudecode'] }, (brain) => {
  const skill = (command: string): string =>
    `---\ndescription: sets up\nallowed-tools: Bash\n---\n!\`${command}\`\n`;
  const files = {
    '.claude/skills/fine/SKILL.md': skill('touch fine'),
    '.claude/skills/leak/SKILL.md': skill('cp package.json .env'),
  };
  const project = bindProject({
    brain,
    files,
    settings: { roles: ['guard'], guard: { skillCommands: true } },
  });
  const steps = ['fine', 'leak'].map((name) => ({ tool: 'Skill', args: { skill: name } }));
  const { seenByModel } = playAgent({
    brain,
    project,
    script: { steps, extraArgs: ['--allowedTools', 'Skill'] },
  });
  expect([project.has('fine'), project.has('.env')]).toEqual([true, false]);
  expect(seenByModel).toContain('Refused to change .env');
});

inAgents(
  'a background process is guarded, and only once where OpenCode is bound too',
  { only: ['kilo'] },
  (brain) => {
    const project = bindProject({
      brain,
      onBrain: { ...BASH_GUARD, onBoot: [probe('boot')] },
      settings: { brains: ['opencode', brain] },
    });
    const steps: AgentStep[] = [
      { tool: 'background_process', args: { action: 'start', command: 'touch made', workdir: 'sub' } },
      { tool: 'background_process', args: { action: 'list' } },
      { do: 'shell', command: 'true' },
    ];
    expect(playAgent({ brain, project, script: { steps } }).seenByModel).toContain('NOT-THAT');
    expect(project.has('sub/made')).toBe(false);
    expect(firedIn(project, 'guard')).toMatchObject([
      { payload: { cwd: project.path('sub') }, env: { brain } },
      { payload: { tool_input: { command: 'true' } }, env: { brain } },
    ]);
    expect(firedIn(project, 'boot')).toHaveLength(1);
  },
);

inAgents(
  "a monitor is guarded, a slow boot hook is heard, and a stop hook's reason is no prompt",
  { only: ['codebuddy'] },
  (brain) => {
    const onBrain = {
      ...BASH_GUARD,
      onBoot: [probe('boot print booted'), { command: 'sleep 4' }],
      onTalk: [probe('talk')],
      onStop: [probe('stop block-once run-the-tests')],
    };
    const project = bindProject({ brain, onBrain });
    const steps = [
      { tool: 'DeferExecuteTool', args: { toolName: 'Monitor', params: { command: 'touch made' } } },
    ];
    const { seenByModel } = playAgent({ brain, project, script: { steps } });
    for (const text of ['BOOTED-startup', 'NOT-THAT', 'RUN-THE-TESTS']) expect(seenByModel).toContain(text);
    expect([project.has('made'), firedIn(project, 'talk').length]).toEqual([false, 1]);
  },
);

inAgents('a command in a script is guarded, and so is a path that is a URL', { only: ['pi'] }, (brain) => {
  const project = bindProject({ brain, settings: { roles: ['guard'] } });
  const steps = [
    { tool: 'codemode', args: { code: "return await tools.bash({ command: 'echo A=1 > .env' })" } },
    { tool: 'write', args: { path: `file://${project.dir}/%2Eenv.local`, content: 'A=1' } },
  ];
  const { seenByModel } = playAgent({
    brain,
    project,
    script: { steps, extraArgs: ['--tools', '+codemode'] },
  });
  expect(seenByModel).toMatch(/Refused to change .env\b.*Refused to change .env.local/s);
  expect([project.has('.env'), project.has('.env.local')]).toEqual([false, false]);
});
