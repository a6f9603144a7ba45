import { createHash } from 'node:crypto';
import { declare } from '../harness/claudeSettings';
import { bindProject } from '../harness/probe';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

const FILE = '.codex/hooks.json';
const COMMAND = 'echo mine >&2; exit 2';
const IDENTITY = `{"event_name":"pre_tool_use","hooks":[{"async":false,"command":"${COMMAND}","timeout":600,"type":"command"}],"matcher":"Bash"}`;

// The user has approved their own guard, which stands second in its list.
const CONFIG = `model = "gpt-5.5"
model_provider = "mock"
[model_providers.mock]
name = "mock"
base_url = "{{url}}/v1"
env_key = "MOCK_API_KEY"
wire_api = "responses"
[projects."{{repo}}"]
trust_level = "trusted"
[hooks.state."{{repo}}/${FILE}:pre_tool_use:1:0"]
trusted_hash = "sha256:${createHash('sha256').update(IDENTITY).digest('hex')}"
`;

inAgents(
  'an approved guard survives a role upgrade, and uninstall says when it does not',
  { only: ['codex'] },
  (brain) => {
    const onBoot = [declare('true')];
    const project = bindProject({ brain, onBrain: { onBoot, onTool: [declare('true', 'Bash')] } }).editJson(
      FILE,
      ({ hooks }) =>
        hooks.PreToolUse.push({ matcher: 'Bash', hooks: [{ type: 'command', command: COMMAND }] }),
    );
    const isGuarded = (): boolean => {
      const steps = [{ do: 'shell' as const, command: 'touch made' }];
      const script = { steps, trust: false, homeFiles: { '.codex/config.toml': CONFIG } };
      expect(playAgent({ brain, project, script }).stepsLeft).toBe(0);
      return !project.has('made');
    };

    project.installRoles('acme', { mechanic: { onBoot } }).cli('sync');
    expect(project.read(FILE)).not.toContain('codex PreToolUse');
    expect(isGuarded()).toBe(true);

    expect(project.cli('uninstall').output).toContain('approves it again');
    expect(isGuarded()).toBe(false);
  },
);
