import { TestProject } from '../../harness/TestProject';
import { chosenAgents } from './pinnedAgents';
import { playAgent } from './playAgent';

// without this, a test that sees nothing happen could not tell a block from a broken harness
test.each(chosenAgents())('%s, with no hooks, runs, writes, reads and edits', (brain) => {
  const project = new TestProject().commitAll();
  const played = playAgent({
    brain,
    project,
    script: {
      steps: [
        { do: 'shell', command: 'git log --format=subject:%s' },
        { do: 'write', path: 'notes.txt', content: 'one\n' },
        { do: 'read', path: 'notes.txt' },
        { do: 'edit', path: 'notes.txt', from: 'one', to: 'two' },
      ],
    },
  });
  expect(played).toMatchObject({ exitCode: 0, timedOut: false, stepsLeft: 0 });
  expect(played.seenByModel).toContain('subject:work');
  expect(project.read('notes.txt')).toBe('two\n');
});
