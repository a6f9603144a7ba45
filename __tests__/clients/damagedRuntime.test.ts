import { bindProject } from '../harness/probe';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

// These agents load the runtime as a plugin, so no exit code can tell them of the damage.
for (const failMode of ['open', 'closed'])
  inAgents(
    `a damaged archive is named, and follows failMode ${failMode}`,
    { only: ['opencode', 'kilo', 'pi'] },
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
