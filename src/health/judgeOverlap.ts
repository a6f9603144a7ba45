import type { Agent } from '../domain/Agent';
import { eventOf, needsRuntime } from '../domain/AgentWire';
import { isMeantFor } from '../domain/DeclaredRole';
import { formatLocation } from '../domain/errors';
import { isCertain, likely } from '../domain/Problem';
import { groupBy } from '../domain/values';
import type { Hook } from './Hook';
import type { ReadHook } from './judgeCommand';

/** whether an agent runs a hook, which may stand in another's config */
export const runsIn = (hook: Hook, agent: Agent, bound: Agent[]): boolean =>
  hook.origin === 'declared'
    ? bound.includes(agent) && isMeantFor(hook.fields, agent)
    : hook.agent === agent || Boolean(!needsRuntime(hook.agent) && agent.readsClaudeSettings);

/** the same for two hooks that do the same work at the same moment, however their commands are written */
export const workOf = ({ agent, event, fields, scripts, name }: ReadHook): string => {
  const [call, ...others] = scripts;
  const isPlain = call && others.length === 0 && !call.isConditional && !call.script?.args.includes(null);
  // Copilot has two spellings of each event
  const moment = (eventOf(agent, event) ?? event).toLowerCase();
  return JSON.stringify([moment, fields.if, isPlain ? [call.path, call.script?.args] : [name, fields.args]]);
};

const firesBeside = (hook: ReadHook, first: ReadHook, agent: Agent): boolean => {
  const isInOwnConfig = hook.agent === agent && first.agent === agent;
  if (isInOwnConfig && hook.name === first.name && agent.mergesCopies) return false;
  return hook.matcher === first.matcher || hook.matcher === '*' || first.matcher === '*';
};

/** marks each hand-written hook whose work an agent already does through an earlier one */
export const judgeOverlap = (input: { hooks: ReadHook[]; inUse: Agent[]; bound: Agent[] }): void => {
  const live = input.hooks.filter(({ command, issues }) => command !== null && !issues.some(isCertain));
  const marked = new Set<ReadHook>();
  for (const alike of groupBy(live, workOf).values())
    for (const agent of alike.length > 1 ? input.inUse : []) {
      const [first, ...later] = alike.filter((hook) => runsIn(hook, agent, input.bound));
      for (const hook of later) {
        if (!first || hook.origin === 'declared' || marked.has(hook) || !firesBeside(hook, first, agent))
          continue;
        const other = formatLocation({ file: first.file, line: first.line() });
        const fix =
          first.origin === 'declared'
            ? `remove this entry, or give the role's hook "except": ["${agent.id}"]`
            : 'keep one of the two';
        hook.issues.push(
          likely('fires-twice', `it fires twice in ${agent.name}, which also runs it from ${other}`, fix),
        );
        marked.add(hook);
      }
    }
};
