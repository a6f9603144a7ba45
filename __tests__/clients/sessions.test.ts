import { bindProject, firedIn, probe } from '../harness/probe';
import { seenIn } from '../harness/supportTable';
import type { AgentStep } from './harness/AgentScript';
import { clientOf } from './harness/pinnedAgents';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

const echo = (word: string, tokens?: number): AgentStep => ({ do: 'shell', command: `echo ${word}`, tokens });

inAgents(
  'boot context comes again after a compaction',
  { only: seenIn('Boot after compaction') },
  (brain) => {
    const project = bindProject({
      brain,
      onBrain: {
        onBoot: [
          probe('boot print booted'),
          probe('again print verify', { what: 'PostCompact' }),
          probe('before', { what: 'PreCompact' }),
        ],
        onPostCompact: [probe('after', { what: 'auto' })],
      },
    });

    const say = '<state_snapshot>Three commands ran.</state_snapshot>';
    // these offer tools with their request for a summary, which so takes a step
    const summaries = { claudecode: [{ say }], opencode2: [{ say: '## Objective\n- Three commands ran.' }] };
    const summary = summaries[clientOf(brain) as keyof typeof summaries] ?? [];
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
    expect(firedIn(project, 'after')).toHaveLength(seenIn('PostCompact').includes(brain) ? 1 : 0);
    expect(firedIn(project, 'again')).toHaveLength(1);
    expect(seenByModel).toContain('BOOTED-compact');
    expect(seenByModel).toContain('VERIFY-compact');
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
        // the main agent must outlast its subagent
        onStop: [probe('stop'), { command: 'sleep 4' }],
        onSubagentStart: [probe('began context be-brief', { what: 'default' })],
        onSubagentStop: [probe('ended block-once look-again')],
      },
    });
    const spawn = { tool: 'spawn_agent', namespace: 'multi_agent_v1', args: { message: 'Look around.' } };
    const steps = [spawn, echo('one; sleep 3'), echo('two; sleep 3')];
    const { seenByModel } = playAgent({ brain, project, script: { steps } });
    expect(seenByModel).toMatch(/BE-BRIEF.*LOOK-AGAIN/s);
    const calls = firedIn(project, 'guard').map(({ payload }) => payload);
    expect(calls.map(({ agent_id }) => Boolean(agent_id)).sort()).toEqual([false, true]);
    expect(firedIn(project, 'boot')).toHaveLength(1);
    const stopped = new Set(firedIn(project, 'stop').map(({ payload }) => payload.turn_id));
    expect([...stopped]).toEqual([calls.find(({ agent_id }) => !agent_id).turn_id]);
  },
);
