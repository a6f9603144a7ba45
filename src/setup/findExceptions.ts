import { registry } from '../adapters/registry';
import { eventOf, needsRuntime } from '../domain/AgentWire';
import type { DeclaredCommand } from '../domain/DeclaredRole';
import { slotOf } from '../domain/events';
import { CLAUDE_TOOLS, namesInMatcher } from '../domain/matcher';
import type { Snapshot } from '../domain/Snapshot';
import type { Hook } from '../project/Hook';
import { readAgentConfigs } from '../project/readAgentConfigs';
import { jobOf } from '../shell/jobOf';
import { listWords } from '../shell/listWords';

/** another agent's own tool names cannot be compared, so only Claude Code's can tell two hooks apart */
const areApart = (...matchers: string[]): boolean => {
  const [ours, theirs] = matchers.map(namesInMatcher);
  if (!ours || !theirs?.every((name) => CLAUDE_TOOLS.includes(name))) return false;
  return !ours.some((name) => theirs.includes(name));
};

/** gives, for a hook of Claude Code, the hooks of other agents' configs that do its job at the same moment */
export const openExceptions = async (input: {
  snapshot: Snapshot;
}): Promise<(hook: DeclaredCommand) => Promise<Hook[]>> => {
  const agents = registry.list();
  const agentNames = new Set(agents.flatMap(({ id, aliases }) => [id, ...aliases]));
  const files = await Promise.all(
    agents
      .filter((agent) => needsRuntime(agent))
      .map((agent) => {
        const specs = agent.files.filter(({ path, isPersonal }) => path[0] !== '~' && !isPersonal);
        return readAgentConfigs({ agent, specs, snapshot: input.snapshot });
      }),
  );
  const live = files
    .flat()
    .flatMap(({ hooks }) => hooks)
    .filter(({ origin, command, skippedBecause }) => origin === 'hand-written' && command && !skippedBecause);
  const keyOf = async (event: string, command: string, args: unknown): Promise<string> =>
    // Copilot also takes Claude Code's names for events, with a small first letter too
    `${event.toLowerCase()}\0${jobOf({ steps: await listWords(command, args), agentNames })}`;
  const keys = await Promise.all(
    live.map(({ agent, event, name, fields }) =>
      keyOf(eventOf(agent, event) ?? agent.otherEvents?.[event] ?? event, name, fields.args),
    ),
  );
  return async (hook) => {
    const { event, matcher } = slotOf(hook);
    const key = await keyOf(event, hook.command, hook.args);
    return live.filter((other, at) => keys[at] === key && !areApart(matcher, other.matcher));
  };
};
