import type { Agent } from '../domain/Agent';
import { formatLocation } from '../domain/errors';
import { EVENTS } from '../domain/events';
import { likely, type Problem } from '../domain/Problem';
import { groupBy } from '../domain/values';
import type { Hook } from '../project/Hook';
import { copyKeyOf, runsIn } from '../project/sameJob';

/** An event such as Cursor's `beforeReadFile` comes for some tools only, whatever the matcher says. */
const narrowedBy = ({ moment, event }: Hook): string | null =>
  moment && EVENTS[moment].matchedOn === 'tool_name' && /^(before|after)[A-Z]/.test(event) ? event : null;

const firesBeside = (hook: Hook, first: Hook, agent: Agent): boolean => {
  const isInOwnConfig = hook.agent === agent && first.agent === agent;
  if (isInOwnConfig && hook.name === first.name && agent.mergesCopies) return false;
  if (narrowedBy(hook) !== narrowedBy(first)) return false;
  return hook.matcher === first.matcher || hook.matcher === '*' || first.matcher === '*';
};

/** The hooks of two plugins, skills or projects need never be loaded together. */
const keyOf = (hook: Hook): string => `${hook.scope ? hook.file : ''} ${copyKeyOf(hook)}`;

/** Finds each hand-written hook whose job an agent already does through an earlier one. */
export const judgeOverlap = (input: {
  hooks: Hook[];
  inUse: Agent[];
  bound: Agent[];
}): Map<Hook, Problem> => {
  const problems = new Map<Hook, Problem>();
  for (const alike of groupBy(input.hooks, keyOf).values())
    for (const agent of alike.length > 1 ? input.inUse : []) {
      const [first, ...later] = alike.filter((hook) => runsIn(hook, agent, input.bound));
      for (const hook of later) {
        if (!first || hook.origin === 'declared' || problems.has(hook) || !firesBeside(hook, first, agent))
          continue;
        const other = formatLocation({ file: first.file, line: first.line() });
        const fix =
          first.origin === 'declared'
            ? `remove this entry, or give the role's hook "except": ["${agent.id}"]`
            : 'keep one of the two';
        problems.set(
          hook,
          likely('fires-twice', `it fires twice in ${agent.name}, which also runs it from ${other}`, fix),
        );
      }
    }
  return problems;
};
