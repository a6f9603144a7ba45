import { registry } from '../adapters/registry';
import { needsRuntime } from '../domain/AgentWire';
import type { DeclaredCommand } from '../domain/DeclaredRole';
import { slotOf } from '../domain/events';
import { CLAUDE_TOOLS, namesInMatcher } from '../domain/matcher';
import type { Snapshot } from '../domain/Snapshot';
import type { Hook } from '../project/Hook';
import { readAgentConfigs } from '../project/readAgentConfigs';
import { listWords } from '../shell/listWords';

// Each agent has its own way to name the project's folder.
const ROOT = /^(?:.*(?:[})`]|\$(?:env:)?\w+)|\.)\//s;
const SCRIPT = /^[\w.][\w./@-]*(\/[\w.@-]+|\.(sh|bash|ps1|[cm]?[jt]s|py|rb))$/;

/**
 * .what = Gives the scripts that a command names or, with none, its words up to an agent's name.
 * .why = This is looser than health's `jobOf`, since teams give one script other arguments in each agent, such as `--tool=codex`.
 */
const essenceOf = ({ steps, agentNames }: { steps: string[][]; agentNames: Set<string> }): string => {
  // A program such as `pwsh -Command` takes a whole command as one word.
  const words = steps.flat().flatMap((word) => word.replace(ROOT, '').split(/[\s;&|()'"]+/));
  const scripts = words.filter((word) => SCRIPT.test(word));
  if (scripts.length > 0) return [...new Set(scripts)].join(' ');
  const named = words.findIndex((word, index) => index > 0 && agentNames.has(word.replace(/^-.*=/, '')));
  return words.slice(0, named < 0 ? undefined : named).join(' ');
};

/** Another agent's own tool names cannot be compared, so only Claude Code's can tell two hooks apart. */
const areApart = (...matchers: string[]): boolean => {
  const [ours, theirs] = matchers.map(namesInMatcher);
  if (!ours || !theirs?.every((name) => CLAUDE_TOOLS.includes(name))) return false;
  return !ours.some((name) => theirs.includes(name));
};

/** Gives, for a hook of Claude Code, the hooks of other agents' configs that do its job at the same moment. */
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
    `${event}\0${essenceOf({ steps: await listWords(command, args), agentNames })}`;
  const keys = await Promise.all(
    live.map(({ moment, event, name, fields }) => keyOf(moment ?? event, name, fields.args)),
  );
  return async (hook) => {
    const { event, matcher } = slotOf(hook);
    const key = await keyOf(event, hook.command, hook.args);
    return live.filter((other, at) => keys[at] === key && !areApart(matcher, other.matcher));
  };
};
