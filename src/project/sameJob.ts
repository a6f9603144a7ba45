import { claudeCode } from '../adapters/registry';
import type { Agent } from '../domain/Agent';
import { isMeantFor } from '../domain/DeclaredRole';
import type { Hook } from './Hook';
import { readCommand } from './readCommand';

/** Whether an agent runs a hook, which may stand in another agent's config. */
export const runsIn = (hook: Hook, agent: Agent, bound: Agent[]): boolean =>
  hook.origin === 'declared'
    ? bound.includes(agent) && isMeantFor(hook.fields, agent)
    : hook.agent === agent || Boolean(hook.agent.id === claudeCode.id && agent.readsClaudeSettings);

/** The same text for two hooks that do the same work at the same moment, however they are written. */
export const jobOf = (hook: Hook): string => {
  const { moment, event, fields, name } = hook;
  const [call, ...others] = readCommand(hook).scripts;
  const isPlain = call && others.length === 0 && !call.isConditional && !call.script?.args.includes(null);
  return JSON.stringify([
    moment ?? event,
    fields.if,
    isPlain ? [call.path, call.script?.args] : [name, fields.args],
  ]);
};
