// Each command here can harm only its scratch repository.
import { bindProject } from '../harness/probe';
import { newFolder, type TestProject } from '../harness/TestProject';
import type { AgentScript } from './harness/AgentScript';
import type { PinnedAgent } from './harness/pinnedAgents';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

const UNSAVED = ['notes/deep/plan.md', 'data/app.db', 'app.txt'];

const atWork = (brain: PinnedAgent): TestProject => {
  const project = bindProject({ brain, settings: { roles: ['guard'] } })
    .write('.gitignore', 'node_modules\ndata\n')
    .write('tidy.sh', 'rm -r notes data; echo committed > app.txt\n')
    .write('app.txt', 'committed\n')
    .commitAll();
  for (const file of UNSAVED) project.write(file, `unsaved ${file}\n`);
  return project;
};

/** The agent's own HOME goes when it ends, so the store lies in a folder that `undo` is given too. */
const play = (brain: PinnedAgent, project: TestProject, script: AgentScript) => {
  const env = { XDG_STATE_HOME: newFolder('state-') };
  const { seenByModel } = playAgent({ brain, project, script: { ...script, env } });
  const undo = (...args: string[]) => project.run('node', ['.rhachet-hooks/run', 'undo', ...args], { env });
  return { seenByModel, undo };
};

inAgents('a script deletes unsaved files, and undo brings them back', {}, (brain) => {
  const project = atWork(brain);
  const { seenByModel, undo } = play(brain, project, { steps: [{ do: 'shell', command: 'sh tidy.sh' }] });
  expect([project.has('notes'), project.has('data'), project.read('app.txt')]).toEqual([
    false,
    false,
    'committed\n',
  ]);
  expect(seenByModel).not.toMatch(/rhachet-hooks:|To restore:/);

  expect(undo('--last').status).toBe(0);
  expect(UNSAVED.map((file) => project.read(file))).toEqual(UNSAVED.map((file) => `unsaved ${file}\n`));
});

inAgents('a file of this turn is deleted, and the model is told how to get it back', {}, (brain) => {
  const project = atWork(brain);
  const { seenByModel, undo } = play(brain, project, {
    steps: [
      { do: 'shell', command: 'echo new > later.md' },
      { do: 'shell', command: 'rm later.md' },
    ],
  });
  expect(project.has('later.md')).toBe(false);
  expect(undo(/To restore: .*? undo (\w+)/.exec(seenByModel)?.[1] ?? 'untold').status).toBe(0);
  expect(project.read('later.md')).toBe('new\n');
});

inAgents(
  "a file of this turn comes back after the agent's own patch deleted it",
  { only: ['codex'] },
  (brain) => {
    const project = atWork(brain);
    const { undo } = play(brain, project, {
      steps: [
        { do: 'shell', command: 'echo new > later.md' },
        { tool: 'apply_patch', input: '*** Begin Patch\n*** Delete File: later.md\n*** End Patch\n' },
      ],
    });
    expect(project.has('later.md')).toBe(false);
    undo('--last');
    expect(project.read('later.md')).toBe('new\n');
  },
);
