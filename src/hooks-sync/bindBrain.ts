import { reachOf, runtimeEventsOf } from '../adapters/reachOf';
import type { AgentEvent } from '../domain/AgentEvent';
import type { BrainAdapter } from '../domain/BrainAdapter';
import { type DeclaredHook, isCommand, isHandler } from '../domain/DeclaredRole';
import type { Notice } from '../domain/Finding';
import { groupBy } from '../domain/groupBy';
import { countOf } from '../domain/text/countOf';

const MOST_NAMED = 3;

export const nameOf = (hook: DeclaredHook): string => (isCommand(hook) ? hook.command : hook.handler);

/** hooks with the same key reach an agent alike, so thousands of them cost one look */
export const groupAlike = (hooks: DeclaredHook[]): DeclaredHook[][] => [
  ...groupBy(hooks, (hook) =>
    isCommand(hook) ? `${hook.event} ${hook.filter?.when} ${hook.filter?.what}` : hook.events.join(),
  ).values(),
];

/** the events at which a brain must call `run`, and a notice for each hook that it cannot run in full */
export const bindBrain = (input: {
  adapter: BrainAdapter;
  alike: DeclaredHook[][];
}): { runtimeEvents: AgentEvent[]; notices: Notice[] } => {
  const { adapter } = input;
  const reaches = input.alike
    .filter(([first]) => !adapter.runsCommandsItself || isHandler(first as DeclaredHook))
    .map((hooks) => ({ hooks, ...reachOf(adapter, hooks[0] as DeclaredHook) }));

  const gaps = groupBy(
    reaches.filter(({ gap }) => gap),
    ({ gap, events }) => `${gap}, so ${events.length > 0 ? 'it runs only in part' : 'it cannot run'}`,
  );
  const notices = [...gaps].map(([gap, groups]): Notice => {
    const names = groups.flatMap(({ hooks }) => hooks).map(nameOf);
    const more =
      names.length > MOST_NAMED
        ? `, and ${countOf(names.length - MOST_NAMED, 'more hook')} that \`rhachet-hooks list\` shows`
        : '';
    return {
      kind: 'unsupported',
      message: `${adapter.name} ${gap}: ${names.slice(0, MOST_NAMED).join(', ')}${more}`,
    };
  });
  return { runtimeEvents: runtimeEventsOf(adapter, reaches), notices };
};
