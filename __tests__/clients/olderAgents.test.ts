import { bindProject } from '../harness/probe';
import { SETTINGS } from '../harness/TestProject';
import type { AgentStep } from './harness/AgentScript';
import { AgentUi } from './harness/AgentUi';
import { chosenAgents, olderVersionsOf } from './harness/pinnedAgents';
import { playAgent } from './harness/playAgent';

const BUILT_IN = { roles: ['guard', 'auditor'] };
const shell = (command: string): AgentStep => ({ do: 'shell', command });

describe.each(chosenAgents())('%s', (brain) => {
  const versions = olderVersionsOf(brain);
  if (versions.length === 0) test.todo('no older release is pinned');

  for (const version of versions)
    test(`${version} is guarded`, () => {
      const project = bindProject({ brain, settings: BUILT_IN });
      const steps = [shell('touch fine'), shell('echo A=1 > .env')];
      const { stdout, stderr, seenByModel } = playAgent({
        brain,
        project,
        script: { version, steps, timeoutSeconds: 45 },
      });
      const said = stdout + stderr;
      expect({ fine: project.has('fine'), env: project.has('.env'), said }).toMatchObject({
        fine: true,
        env: false,
      });
      expect(said + seenByModel).toContain('Refused to change .env');
    });

  for (const version of brain === 'claudecode' ? versions : [])
    test(`${version} starts with no warning, and keeps the team's deny rule`, async () => {
      const files = { [SETTINGS]: { permissions: { deny: ['Bash(rm:*)'] } } };
      const project = bindProject({ brain, settings: BUILT_IN, files });
      const state = {
        hasCompletedOnboarding: true,
        theme: 'dark',
        customApiKeyResponses: { approved: ['dummy-key'], rejected: [] },
        projects: { '{{repo}}': { hasTrustDialogAccepted: true } },
      };
      const script = {
        version,
        args: ['--permission-mode', 'default', '--allowedTools', 'Bash'],
        homeFiles: { '.claude.json': JSON.stringify(state) },
        steps: [shell('rm sub/keep'), { say: 'End of the turn.' }],
      };
      const ui = new AgentUi({ brain, project, script });
      try {
        const WARNING = /Settings (Warning|Error)|invalid setting/i;
        expect(await ui.waitFor(new RegExp(`for shortcuts|mode on|${WARNING.source}`, 'i'))).not.toMatch(
          WARNING,
        );
        await ui.press('Go.', 'Enter');
        await ui.waitFor(/End of the turn/);
        expect(project.has('sub/keep')).toBe(true);
      } finally {
        ui.close();
      }
    });
});
