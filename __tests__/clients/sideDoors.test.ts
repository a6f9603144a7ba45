import { bindProject, firedIn, probe } from '../support/probe';
import { newFolder } from '../support/TestProject';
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
  const project = bindProject({ brain, files, settings: { roles: ['guard'] } });
  const steps = ['fine', 'leak'].map((name) => ({ tool: 'Skill', args: { skill: name } }));
  const { seenByModel } = playAgent({
    brain,
    project,
    script: { steps, extraArgs: ['--allowedTools', 'Skill'] },
  });
  expect([project.has('fine'), project.has('.env')]).toEqual([true, false]);
  expect(seenByModel).toContain('guard.allowPaths');
});
