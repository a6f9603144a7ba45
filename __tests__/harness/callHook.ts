import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { registry } from '../../src/adapters/registry';
import type { Agent } from '../../src/domain/Agent';
import { nativeNameOf } from '../../src/domain/AgentWire';
import type { AgentEvent } from '../../src/domain/events';
import { type Json, type Outcome, PRODUCT, type RunOptions, type TestProject } from './TestProject';

export const PAYLOADS = join(PRODUCT, '__tests__/fixtures/payloads');

export const adapterOf = (brain: string): Agent => registry.get(brain) as Agent;

/** what a real agent sent, moved into the project */
export const capturedPayload = (project: TestProject, brain: string, name: string): Json =>
  JSON.parse(readFileSync(join(PAYLOADS, brain, `${name}.json`), 'utf8').replaceAll('/repo', project.dir));

/** the shell command that sync wrote into the brain's config for an event */
export const entryOf = (project: TestProject, brain: string, event: AgentEvent): string => {
  const { configFile } = adapterOf(brain);
  const nativeEvent = nativeNameOf(adapterOf(brain), event);
  if (brain === 'cline') return `"${project.path(`${configFile}${nativeEvent}`)}"`;
  const strings: string[] = (project.read(configFile).match(/"(?:\\.|[^"\\])*"/g) ?? []).map((text) =>
    JSON.parse(text),
  );
  const command = strings.find((text) =>
    `${text} `.replace('run"', 'run').includes(`/run ${brain} ${nativeEvent} `),
  );
  if (!command) throw new Error(`${brain} has no entry for ${event}`);
  return command;
};

/** calls that entry as the agent would */
export const callHook = (
  project: TestProject,
  call: { brain: string; event: AgentEvent; payload?: object | string },
  options: RunOptions = {},
): Outcome & { json: Json } => {
  const { brain, event, payload = {} } = call;
  const input = typeof payload === 'string' ? payload : JSON.stringify(payload);
  const outcome = project.run('sh', ['-c', entryOf(project, brain, event)], {
    ...options,
    env: { CLAUDE_PROJECT_DIR: project.dir, CODEBUDDY_PROJECT_DIR: project.dir, ...options.env },
    input,
  });
  // Cline's mark for an answer
  const answer = outcome.stdout.replace(/^HOOK_CONTROL\t/, '');
  return { ...outcome, json: answer.startsWith('{') ? JSON.parse(answer) : undefined };
};

export const shellCall = (command: string): { event: AgentEvent; payload: object } => ({
  event: 'PreToolUse',
  payload: { session_id: 's', tool_name: 'Bash', tool_input: { command } },
});
