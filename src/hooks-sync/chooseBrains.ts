import { registry, unknownAgent } from '../adapters/registry';
import type { Agent } from '../domain/Agent';
import { needsRuntime } from '../domain/AgentWire';
import { isRhachetsOwnAuthor } from '../domain/author';
import { InputError, isInputError } from '../domain/errors';
import { notice } from '../domain/Problem';
import { locateSetting, type ProjectSettings } from '../roles/readSettings';
import { splitList } from '../support/text';
import type { Configs } from './readConfigs';
import type { SuppliedBrain } from './suppliers/planSuppliedBrain';
import type { Survey } from './survey';

export const detectBrains = ({ files }: Configs): Agent[] =>
  registry.list().filter(({ config }) => config.isDetected(files));

/** told without failing, since a broken file of a brain that is left alone stops nothing */
const holdsOurEntries = (adapter: Agent, configs: Configs): boolean => {
  if (configs.callsRuntime(adapter)) return true;
  if (needsRuntime(adapter) || !adapter.config.isDetected(configs.files)) return false;
  try {
    return configs.open(adapter).owners.some((author) => !isRhachetsOwnAuthor(author));
  } catch (error) {
    if (isInputError(error)) return false;
    throw error;
  }
};

/** the brains that the setting no longer names, yet hold our entries: pruned, or else named in a notice */
const sortDropped = (
  input: ProjectSettings & { configs: Configs; brains: Agent[]; prune: boolean },
): Pick<Survey, 'pruned' | 'notices'> => {
  const dropped = registry
    .list()
    .filter((adapter) => !input.brains.includes(adapter) && holdsOurEntries(adapter, input.configs));
  if (input.prune || dropped.length === 0) return { pruned: dropped, notices: [] };
  const message = `"brains" does not name ${dropped.map(({ id }) => id).join(', ')}, but the hooks still fire there. Name them, or remove their entries with \`sync --prune\`.`;
  return {
    pruned: [],
    notices: [notice('agent-dropped', message, locateSetting(input.settingsAt, ['brains']))],
  };
};

/** the flag's brains, else the setting's, else those whose files are there */
export const chooseBrains = async (
  input: ProjectSettings & {
    root: string;
    flag?: string[];
    configs: Configs;
    /** the project has the package or the committed runtime, or is about to */
    usesRuntime: boolean;
    prune: boolean;
  },
): Promise<
  Pick<Survey, 'brains' | 'pruned' | 'supplied' | 'areBrainsDetected' | 'notices'> & { whyNone?: InputError }
> => {
  const { root, flag = [], manifest } = input;
  const names = [...new Set(flag.length > 0 ? flag : (input.settings.brains ?? []).flatMap(splitList))];
  const named = names.map((name) => registry.get(name));
  const supplied: SuppliedBrain[] = [];
  for (const name of names.filter((_name, index) => !named[index])) {
    const brain = await (await import('./suppliers/callSuppliers')).findSuppliedBrain({
      root,
      manifest,
      slug: name,
    });
    if (brain) supplied.push(brain);
    else throw unknownAgent(name, flag.length > 0 ? {} : locateSetting(input.settingsAt, ['brains']));
  }
  const areBrainsDetected = names.length === 0;
  const candidates = areBrainsDetected
    ? detectBrains(input.configs)
    : registry.list().filter((adapter) => named.includes(adapter));

  // a file of some agent is no reason to commit a runtime that no one asked for
  const isUnasked = areBrainsDetected && !input.usesRuntime;
  const skipped = isUnasked ? candidates.filter((agent) => needsRuntime(agent)) : [];
  const brains = candidates.filter((adapter) => !skipped.includes(adapter));
  const why = `hooks in ${skipped.map(({ name }) => name).join(', ')} need the committed runtime, which this project does not have yet`;
  const fix = `run \`rhachet-hooks init --hooks ${candidates.map(({ id }) => id).join(' ')}\``;
  const unbound = skipped.length > 0 ? new InputError(why, { fix }) : undefined;
  const explainNone = (): InputError =>
    unbound ??
    new InputError(`no agent's config was found, so there is nothing to check`, {
      code: 'nothing-to-check',
      fix: 'name the agents, as in `rhachet-hooks init --hooks claudecode`, or with --brains',
    });
  // the flag only narrows one run, and so drops nothing
  const { pruned, notices }: Pick<Survey, 'pruned' | 'notices'> =
    areBrainsDetected || flag.length > 0 ? { pruned: [], notices: [] } : sortDropped({ ...input, brains });
  if (skipped.length > 0) notices.push(notice('agent-skipped', `skipped: ${why}. To bind them, ${fix}.`));
  const whyNone = brains.length + supplied.length === 0 ? explainNone() : undefined;
  return { whyNone, brains, pruned, supplied, areBrainsDetected, notices };
};
