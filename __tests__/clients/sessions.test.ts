import { bindProject, firedIn, probe } from '../support/probe';
import type { AgentStep } from './harness/AgentScript';
import type { PinnedBrain } from './harness/pinnedAgents';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

const echo = (word: string, tokens?: number): AgentStep => ({ do: 'shell', command: `echo ${word}`, tokens });

// `droid exec` cannot be brought to compact
inAgents('boot context comes again after a compaction', { except: ['gemini', 'cline', 'droid'] }, (brain) => {
  const project = bindProject({
    brain,
    onBrain: {
      onBoot: [
        probe('boot print booted'),
        probe('again print verify', { what: 'PostCompact' }),
        probe('before', { what: 'PreCompact' }),
      ],
    },
  });

  const say = '<state_snapshot>Three commands ran.</state_snapshot>';
  // Claude Code's request for a summary offers tools, and so takes a step
  const summary = brain === 'claudecode' ? [{ say }] : [];
  // Qwen compacts only below its hard limit, and only where the summary replaces many tokens
  const [full, tokens] = brain === 'qwen' ? [172_000, 150_000] : [995_000];
  const steps = [
    echo('one'),
    echo('two'),
    echo('three', full),
    ...summary,
    echo('four; sleep 1'),
    echo('five; sleep 1'),
  ];
  const { seenByModel } = playAgent({
    brain,
    project,
    script: { steps, sideReply: { say, tokens } },
  });
  expect(firedIn(project, 'before')).toHaveLength(1);
  expect(firedIn(project, 'boot').map(({ payload }) => payload.source)).toEqual(['startup', 'compact']);
  expect(firedIn(project, 'again')).toHaveLength(1);
  expect(seenByModel).toContain('BOOTED-compact');
  expect(seenByModel).toContain('VERIFY-compact');
});

const task = { description: 'look', prompt: 'Look around.' };
const DELEGATIONS: Partial<Record<PinnedBrain, AgentStep>> = {
  claudecode: {
    tool: 'Agent',
    args: { ...task, subagent_type: 'general-purpose', run_in_background: false },
  },
  opencode: { tool: 'task', args: { ...task, subagent_type: 'general' } },
  gemini: { tool: 'invoke_agent', args: { agent_name: 'generalist', prompt: task.prompt } },
  copilot: { tool: 'task', args: { ...task, agent_type: 'general-purpose', name: 'look', mode: 'sync' } },
  qwen: { tool: 'agent', args: { ...task, subagent_type: 'general-purpose', run_in_background: false } },
  droid: { tool: 'Task', args: { ...task, subagent_type: 'worker', await: true } },
  cline: { tool: 'spawn_agent', args: { systemPrompt: 'You look.', task: task.prompt } },
};

inAgents(
  "a subagent's tools are guarded, but it repeats no boot or stop hook",
  { only: Object.keys(DELEGATIONS) as PinnedBrain[] },
  (brain) => {
    const project = bindProject({
      brain,
      onBrain: {
        onBoot: [probe('boot')],
        onTool: [probe('guard', { what: 'Bash' })],
        onStop: [probe('stop')],
      },
    });
    const { seenByModel } = playAgent({
      brain,
      project,
      script: { steps: [DELEGATIONS[brain] as AgentStep, echo('inside'), { say: 'Looked.' }] },
    });
    expect(seenByModel).toContain('Look around.');

    expect(['boot', 'guard', 'stop'].map((name) => firedIn(project, name).length)).toEqual([1, 1, 1]);
  },
);

inAgents('after it enters a worktree, hooks run in that worktree', { only: ['claudecode'] }, (brain) => {
  const config = `export default { hooks: [{ id: 'where', name: 'where', phase: 'before', events: ['shell:before'],
    handler: (ctx) => { ctx.results.push({ blocked: true, reason: 'HANDLER-IN ' + ctx.cwd }); } }] };`;
  const project = bindProject({
    brain,
    files: { 'rhachet-hooks.config.mjs': config },
    onBrain: { onTool: [probe('guard', { what: 'Bash' })] },
  });
  const script = { steps: [{ tool: 'EnterWorktree', args: { name: 'side' } }, echo('there')] };
  const { seenByModel } = playAgent({ brain, project, script });
  const worktree = '.claude/worktrees/side';
  expect(firedIn(project, 'guard', worktree)).toMatchObject([{ cwd: project.path(worktree) }]);
  expect(seenByModel).toContain(`HANDLER-IN ${project.path(worktree)}`);
});

// Codex does not wait for its subagent, so the two draw the steps in any order, and a late report makes it stop twice
inAgents(
  "a subagent's tools are guarded, and only the main agent boots and stops",
  { only: ['codex'] },
  (brain) => {
    const project = bindProject({
      brain,
      onBrain: {
        onBoot: [probe('boot')],
        onTool: [probe('guard', { what: 'Bash' })],
        onStop: [probe('stop')],
      },
    });
    const spawn = { tool: 'spawn_agent', namespace: 'multi_agent_v1', args: { message: task.prompt } };
    playAgent({ brain, project, script: { steps: [spawn, echo('one; sleep 3'), echo('two; sleep 3')] } });
    const calls = firedIn(project, 'guard').map(({ payload }) => payload);
    expect(calls.map(({ agent_id }) => Boolean(agent_id)).sort()).toEqual([false, true]);
    expect(firedIn(project, 'boot')).toHaveLength(1);
    const stopped = new Set(firedIn(project, 'stop').map(({ payload }) => payload.turn_id));
    expect([...stopped]).toEqual([calls.find(({ agent_id }) => !agent_id).turn_id]);
  },
);
