import { bindProject } from '../harness/probe';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

// These agents load the runtime as a plugin, or get no exit code but 2, so none can tell them of the damage.
for (const failMode of ['open', 'closed'])
  inAgents(
    `a damaged archive is named, and follows failMode ${failMode}`,
    { only: ['opencode', 'kilo', 'pi', ...(failMode === 'open' ? (['copilot'] as const) : [])] },
    (brain) => {
      const project = bindProject({ brain, settings: { roles: ['guard'], failMode } });
      project.write('.rhachet-hooks/archive.lock', 'damaged');
      const { seenByModel } = playAgent({
        brain,
        project,
        script: { steps: [{ do: 'shell', command: 'touch ran' }] },
      });
      expect(seenByModel).toContain('archive.lock is damaged');
      expect(project.has('ran')).toBe(failMode === 'open');
    },
  );
