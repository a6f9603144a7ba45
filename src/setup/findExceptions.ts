import { listKnownAgents } from '../adapters/knownAgents';
import type { DeclaredCommand } from '../domain/DeclaredRole';
import { slotOf } from '../domain/events';
import { CLAUDE_TOOLS, namesInMatcher } from '../domain/matcher';
import type { Snapshot } from '../domain/Snapshot';
import { groupBy } from '../domain/values';
import type { Hook } from '../health/Hook';
import { readHookFiles } from '../health/readHookFiles';

// each agent has its own way to name the project's folder
const ROOT = /(\$\(git rev-parse[^)]*\)|\$\{[^}]*\}|\$(env:)?\w+|(?<![\w./-])\.)\//g;
const SCRIPT = /^[\w.][\w./@-]*(\/[\w.@-]+|\.(sh|bash|ps1|[cm]?[jt]s|py|rb))$/;

/**
 * .what = the same text for two commands that do one job
 * .why = teams call one script from each agent with other arguments, such as `--tool=codex`
 */
const jobOf = (command: string, agentNames: Set<string>): string => {
  const words = command
    .replace(/["']/g, '')
    .replace(ROOT, '')
    .split(/[\s;&|()]+/)
    .filter(Boolean);
  const scripts = words.filter((word) => SCRIPT.test(word));
  if (scripts.length > 0) return [...new Set(scripts)].join(' ');
  const named = words.findIndex((word, index) => index > 0 && agentNames.has(word.replace(/^-.*=/, '')));
  return words.slice(0, named < 0 ? undefined : named).join(' ');
};

/** another agent's own tool names cannot be compared, so only Claude Code's can tell two hooks apart */
const areApart = (...matchers: string[]): boolean => {
  const [ours, theirs] = matchers.map(namesInMatcher);
  if (!ours || !theirs?.every((name) => CLAUDE_TOOLS.includes(name))) return false;
  return !ours.some((name) => theirs.includes(name));
};

/** gives, for a hook of Claude Code, the hooks of other agents' configs that do its job at the same moment */
export const openExceptions = async (input: {
  snapshot: Snapshot;
}): Promise<(hook: DeclaredCommand) => Hook[]> => {
  const agents = listKnownAgents();
  const names = new Set(agents.flatMap(({ id, aliases }) => [id, ...aliases]));
  const files = await Promise.all(
    agents
      .filter(({ runsCommandsItself }) => !runsCommandsItself)
      .map((agent) => {
        const specs = agent.health.files.filter(({ path, isPersonal }) => path[0] !== '~' && !isPersonal);
        return readHookFiles({ agent, specs, files: input.snapshot });
      }),
  );
  const live = files
    .flat()
    .flatMap(({ hooks }) => hooks)
    .filter(({ origin, command, issues }) => origin === 'hand-written' && command && issues.length === 0);
  const keyOf = (event: string, command: string, args: unknown): string =>
    // Copilot also takes Claude Code's names for events, with a small first letter too
    `${event.toLowerCase()}\0${jobOf([command, args ?? []].flat().join(' '), names)}`;
  const byJob = groupBy(live, ({ agent, event, name, fields }) =>
    keyOf(agent.eventOf(event) ?? agent.health.momentOf?.[event] ?? event, name, fields.args),
  );
  return (hook) => {
    const { event, matcher } = slotOf(hook);
    const alike = byJob.get(keyOf(event, hook.command, hook.args)) ?? [];
    return alike.filter((other) => !areApart(matcher, other.matcher));
  };
};
