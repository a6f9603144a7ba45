import { claudeCode, registry } from '../adapters/registry';
import type { Agent } from '../domain/Agent';
import { isMeantFor } from '../domain/DeclaredRole';
import type { Hook } from './Hook';
import { readCommand } from './readCommand';

type Call = Pick<Hook, 'moment' | 'event' | 'name' | 'command' | 'fields' | 'folders'>;

/** Whether an agent runs a hook, which may stand in another agent's config. */
export const runsIn = (hook: Hook, agent: Agent, bound: Agent[]): boolean =>
  hook.origin === 'declared'
    ? bound.includes(agent) && isMeantFor(hook.fields, agent)
    : hook.agent === agent ||
      Boolean(!hook.scope && hook.agent.id === claudeCode.id && agent.readsClaudeSettings);

/** For a hook that always runs one script, its path from the project and its arguments. */
const plainCallOf = (hook: Call): string[] | null => {
  const [call, ...others] = readCommand(hook).scripts;
  const args = call?.script?.args ?? [];
  const isPlain = call && others.length === 0 && !call.isConditional && !args.includes(null);
  return isPlain ? [call.path, ...(args as string[])] : null;
};

const wordsOf = (hook: Call): string[] => {
  const words = readCommand(hook).steps?.flat() ?? [];
  // The parser finds no words in a command for another shell.
  if (words.length === 0) return hook.name.replace(/["']/g, '').split(/\s+/);
  return words.map((word) => word.replace(`${hook.folders.cwd}/`, ''));
};

// Each agent has its own way to name the project's folder.
const ROOT = /^(?:.*(?:[})`]|\$(?:env:)?\w+)|\.)\//s;
const SCRIPT = /^[\w.][\w./@-]*(\/[\w.@-]+|\.(sh|bash|ps1|[cm]?[jt]s|py|rb))$/;

const isAgentName = (word: string): boolean => registry.get(word.replace(/^-.*=/, '')) !== null;

/** The scripts that a command names or, with none, its words up to an agent's name. */
const essenceOf = (hook: Call): string[] => {
  // A program such as `pwsh -Command` takes a whole command as one word.
  const words = (plainCallOf(hook) ?? wordsOf(hook)).flatMap((word) =>
    word.replace(ROOT, '').split(/[\s;&|()'"]+/),
  );
  const scripts = words.filter((word) => SCRIPT.test(word));
  if (scripts.length > 0) return [...new Set(scripts)];
  const named = words.findIndex((word, index) => index > 0 && isAgentName(word));
  return words.slice(0, named < 0 ? undefined : named);
};

/**
 * .what = The same text for two hooks that do one job: they run the same scripts or program at the same moment.
 * .why = Teams call one script from each agent, by another path and with arguments such as `--tool=codex`.
 */
export const jobOf = (hook: Call): string => [hook.moment ?? hook.event, ...essenceOf(hook)].join(' ');

/** The same text for two hooks that do one job, and with the same arguments and condition, so that one is a copy. */
export const copyKeyOf = (hook: Call): string =>
  JSON.stringify([
    hook.moment ?? hook.event,
    hook.fields.if,
    plainCallOf(hook) ?? [hook.name, hook.fields.args],
  ]);
