import { AGENT_EVENTS } from '../../src/domain/events';
import { bindProject } from '../support/probe';
import { readSupportTable } from '../support/supportTable';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

const CONFIG = `import { appendFileSync } from 'node:fs';
const events = {
  'session:start': 'SessionStart', 'prompt:submit': 'UserPromptSubmit', 'tool:before': 'PreToolUse',
  'tool:after': 'PostToolUse', 'prompt:response': 'Stop', 'session:end': 'SessionEnd', notification: 'Notification',
};
const handler = ({ cwd, event }) => {
  const isFailure = event.metadata.raw.hook_event_name === 'PostToolUseFailure';
  appendFileSync(cwd + '/events.log', (isFailure ? 'PostToolUseFailure' : events[event.type]) + '\\n');
};
export default {
  hooks: Object.keys(events).map((id, index) => ({ id, name: id, events: [id], phase: index < 3 ? 'before' : 'after', handler })),
};`;

// PreCompact is proven beside the compaction itself
inAgents('it raises the events that the docs call proven', {}, (brain) => {
  const project = bindProject({ brain, files: { 'rhachet-hooks.config.mjs': CONFIG } });
  playAgent({
    brain,
    project,
    script: {
      steps: [
        { do: 'shell', command: 'echo hi' },
        { do: 'read', path: 'absent' },
      ],
    },
  });
  const row = readSupportTable().find(({ Brain }) => Brain === brain) ?? {};
  const proven = AGENT_EVENTS.filter((event) => event !== 'PreCompact' && row[event]?.startsWith('proven'));
  expect([...new Set(project.read('events.log').trim().split('\n'))].sort()).toEqual(proven.sort());
});
