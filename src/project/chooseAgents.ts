import { registry, unknownAgent } from '../adapters/registry';
import type { Agent } from '../domain/Agent';
import { needsRuntime } from '../domain/AgentWire';
import { isRhachetsOwnAuthor } from '../domain/author';
import { InputError, isInputError } from '../domain/errors';
import { notice } from '../domain/Problem';
import { locateSetting, type ProjectSettings } from '../roles/readSettings';
import { ownCommand } from '../support/launcher';
import { splitList } from '../support/text';
import type { AgentChoice, Project } from './Project';
import type { Configs } from './readConfigs';
import type { SuppliedAgent } from './suppliedAgents';
import { findSuppliedAgent } from './suppliedAgents';

type Input = ProjectSettings & Pick<Project, 'root' | 'options' | 'configs' | 'hasRuntime' | 'prune'>;

export const detectAgents = ({ files }: Configs): Agent[] =>
  registry.list().filter(({ config }) => config.isDetected(files));

/** This never fails, since a broken file of an agent that is left alone stops nothing. */
export const holdsOurEntries = (agent: Agent, configs: Configs): boolean => {
  if (configs.callsRuntime(agent)) return true;
  if (needsRuntime(agent) || !agent.config.isDetected(configs.files)) return false;
  try {
    return configs.open(agent).owners.some((author) => !isRhachetsOwnAuthor(author));
  } catch (error) {
    if (isInputError(error)) return false;
    throw error;
  }
};

/** An agent that holds our entries, though the setting no longer names it, is pruned or named in a notice. */
const sortDropped = (input: Input & { agents: Agent[] }): Pick<AgentChoice, 'pruned' | 'notices'> => {
  const dropped = registry
    .list()
    .filter((agent) => !input.agents.includes(agent) && holdsOurEntries(agent, input.configs));
  if (input.prune || dropped.length === 0) return { pruned: dropped, notices: [] };
  const message = `"brains" does not name ${dropped.map(({ id }) => id).join(', ')}, but the hooks still fire there. Name them, or remove their entries with \`sync --prune\`.`;
  return {
    pruned: [],
    notices: [notice('agent-dropped', message, locateSetting(input.settingsAt, ['brains']))],
  };
};

/** The agents that the flag names, else those of the setting, else those whose files are there. */
export const chooseAgents = async (input: Input & { hasBuiltinRole: boolean }): Promise<AgentChoice> => {
  const { root, manifest } = input;
  const flag = input.options.brains ?? [];
  const usesRuntime = input.hasRuntime || input.configs.lock().exists || input.hasBuiltinRole;
  const names = [...new Set(flag.length > 0 ? flag : (input.settings.brains ?? []).flatMap(splitList))];
  const named = names.map((name) => registry.get(name));
  const supplied: SuppliedAgent[] = [];
  for (const name of names.filter((_name, index) => !named[index])) {
    const agent = await findSuppliedAgent({
      root,
      manifest,
      slug: name,
    });
    if (agent) supplied.push(agent);
    else throw unknownAgent(name, flag.length > 0 ? {} : locateSetting(input.settingsAt, ['brains']));
  }
  const areAgentsDetected = names.length === 0;
  const candidates = areAgentsDetected
    ? detectAgents(input.configs)
    : registry.list().filter((agent) => named.includes(agent));

  // An agent's file is no reason to commit a runtime that no one asked for.
  const isUnasked = areAgentsDetected && !usesRuntime;
  const skipped = isUnasked ? candidates.filter((agent) => needsRuntime(agent)) : [];
  const agents = candidates.filter((agent) => !skipped.includes(agent));
  const why = `hooks in ${skipped.map(({ name }) => name).join(', ')} need the committed runtime, which this project does not have yet`;
  const fix = `run \`${ownCommand()} init --hooks ${candidates.map(({ id }) => id).join(' ')}\``;
  const unbound = skipped.length > 0 ? new InputError(why, { fix }) : undefined;
  const explainNone = (): InputError =>
    unbound ??
    new InputError(`no agent's config was found, so there is nothing to check`, {
      code: 'nothing-to-check',
      fix: `name the agents, as in \`${ownCommand()} init --hooks claudecode\`, or with --brains`,
    });
  // The flag only narrows one run, and so drops nothing.
  const { pruned, notices }: Pick<AgentChoice, 'pruned' | 'notices'> =
    areAgentsDetected || flag.length > 0 ? { pruned: [], notices: [] } : sortDropped({ ...input, agents });
  if (skipped.length > 0) notices.push(notice('agent-skipped', `skipped: ${why}. To bind them, ${fix}.`));
  const whyNoAgent = agents.length + supplied.length === 0 ? explainNone() : undefined;
  if (input.options.prune && flag.length === 0)
    supplied.push(...(await (await import('./droppedAgents')).findDroppedAgents({ ...input, supplied })));
  return { whyNoAgent, agents, pruned, supplied, areAgentsDetected, notices };
};
