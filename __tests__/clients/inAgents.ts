import { chosenAgents, type PinnedAgent } from './harness/pinnedAgents';

type Choice = { only?: PinnedAgent[]; except?: PinnedAgent[] };

/** one test for each chosen agent that has the behaviour at all */
export const inAgents = (
  title: string,
  { only, except = [] }: Choice,
  run: (brain: PinnedAgent) => void,
): void => {
  const brains = chosenAgents().filter((brain) => !except.includes(brain) && (only?.includes(brain) ?? true));
  for (const brain of brains) test(`${brain}: ${title}`, () => run(brain));
  // jest fails a file that has no test
  if (brains.length === 0) test.todo(`${title}: none of the chosen agents has this`);
};
