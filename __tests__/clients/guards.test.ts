import { bindProject } from '../harness/probe';
import type { AgentStep } from './harness/AgentScript';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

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
