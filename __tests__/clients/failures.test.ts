import { bindProject } from '../harness/probe';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

const TOUCH = { steps: [{ do: 'shell' as const, command: 'touch made' }] };
const SLOW = { onTool: [{ command: 'sleep 30', timeout: 'PT0.3S', filter: { what: 'Bash' } }] };

// Claude Code runs commands itself, by its own rule
inAgents(
  'a hook that times out lets the action through, with a warning',
  { except: ['claudecode'] },
  (brain) => {
    const project = bindProject({ brain, onBrain: SLOW });
    const { stdout, stderr, seenByModel } = playAgent({ brain, project, script: TOUCH });
    expect(project.has('made')).toBe(true);
    expect(stdout + stderr + seenByModel).toContain('ran past its timeout of 0.3 s');
  },
);

inAgents('under failMode closed it blocks', { except: ['claudecode'] }, (brain) => {
  const project = bindProject({ brain, onBrain: SLOW, settings: { failMode: 'closed' } });
  expect(playAgent({ brain, project, script: TOUCH }).stepsLeft).toBe(0);
  expect(project.has('made')).toBe(false);
});

inAgents('its hooks hold with nothing installed, and a merge conflict in package.json', {}, (brain) => {
  const project = bindProject({ brain, settings: { roles: ['guard'] } });
  project.remove('node_modules').write('package.json', `<<<<<<< HEAD\n${project.read('package.json')}`);
  const { stdout, stderr, seenByModel } = playAgent({
    brain,
    project,
    script: { steps: [{ do: 'shell', command: 'echo A=1 > .env' }] },
  });
  // a block ends Cline's run
  expect(brain === 'cline' ? stdout + stderr : seenByModel).toMatch(/Refused to change .env|\[abort\]/);
  expect(project.has('.env')).toBe(false);
});

// a plugin runs inside the agent's own process
inAgents(
  'a handler in an endless loop does not hang it',
  { only: ['opencode', 'kilo', 'pi', 'claudecode'] },
  (brain) => {
    const config = `export default { settings: { hookTimeout: 200 }, hooks: [
    { id: 'loop', phase: 'before', events: ['shell:before'], handler: async () => { for (;;); } }] };`;
    const project = bindProject({ brain, files: { 'rhachet-hooks.config.mjs': config } });
    const { seenByModel } = playAgent({ brain, project, script: { ...TOUCH, timeoutSeconds: 30 } });
    expect(project.has('made')).toBe(true);
    expect(seenByModel).toContain('timed out after 200 ms');
  },
);
