import { adapterOf } from '../harness/callHook';
import { declare } from '../harness/claudeSettings';
import { bindProject } from '../harness/probe';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

inAgents("a boot hook's $CLAUDE_ENV_FILE reaches the agent's commands only where we say so", {}, (brain) => {
  const onBoot = [declare('echo "export STAGE=dev" >> "$CLAUDE_ENV_FILE" && touch booted')];
  const project = bindProject({ brain, onBrain: { onBoot } });
  playAgent({ brain, project, script: { steps: [{ do: 'shell', command: 'printenv STAGE > stage' }] } });
  expect([project.has('booted'), project.read('stage')]).toEqual([
    true,
    adapterOf(brain).readsEnvFile ? 'dev\n' : '',
  ]);
});
