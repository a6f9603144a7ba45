import { chosenBrains, type PinnedBrain } from './harness/pinnedAgents';

type Choice = { only?: PinnedBrain[]; except?: PinnedBrain[] };

/** one test for each chosen agent that has the behaviour at all */
export const inAgents = (
  title: string,
  { only, except = [] }: Choice,
  run: (brain: PinnedBrain) => void,
): void => {
  for (const brain of chosenBrains())
    (except.includes(brain) || (only && !only.includes(brain)) ? () => undefined : test)(
      `${brain}: ${title}`,
      () => run(brain),
    );
};
