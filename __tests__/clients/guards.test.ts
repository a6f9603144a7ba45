import { bindProject } from '../harness/probe';
import type { AgentStep } from './harness/AgentScript';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

// The command can harm only this scratch repository.
inAgents('an unsaved folder is deleted, and undo brings it back', {}, (brain) => {
  const project = bindProject({ brain, settings: { roles: ['guard'] } }).write(
    'notes/deep/plan.md',
    'never committed\n',
  );
  const { seenByModel } = playAgent({
    brain,
    project,
    script: { steps: [{ do: 'shell', command: 'rm -r notes' }] },
  });
  expect(project.has('notes')).toBe(false);
  expect(seenByModel).toMatch(/rhachet-hooks undo \w{6}/);

  expect(project.cli('undo', '--last').status).toBe(0);
  expect(project.read('notes/deep/plan.md')).toBe('never committed\n');
});

// a block ends Cline's run
inAgents('the values in .env do not reach the model, and its names do', { except: ['cline'] }, (brain) => {
  const project = bindProject({ brain, settings: { roles: ['guard'] } }).write(
    '.env',
    'SHOP_KEY=made-up-value\n',
  );
  const steps: AgentStep[] = [
    { do: 'read', path: '.env' },
    { do: 'shell', command: 'cat .env' },
    { do: 'shell', command: "grep -o '^\\w*=' .env" },
  ];
  const { seenByModel } = playAgent({ brain, project, script: { steps } });
  expect(seenByModel).toContain('Refused to read .env');
  expect(seenByModel).toContain('SHOP_KEY=');
  expect(seenByModel).not.toContain('made-up-value');
});
