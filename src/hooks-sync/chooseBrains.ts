import { registry, unknownBrain } from '../adapters/registry';
import type { BrainAdapter } from '../domain/BrainAdapter';
import { InputError } from '../domain/errors';
import { locateSetting, type ProjectSettings } from '../roles/readSettings';
import { splitList } from '../support/text';
import type { SuppliedBrain } from './planSuppliedBrain';
import type { Configs } from './readConfigs';
import type { Survey } from './survey';

export const detectBrains = ({ files }: Configs): BrainAdapter[] =>
  registry.list().filter(({ config }) => config.isDetected(files));

/** the flag's brains, else the setting's, else those whose files are there */
export const chooseBrains = async (
  input: ProjectSettings & {
    root: string;
    flag?: string[];
    configs: Configs;
    /** the project has the package or the committed runtime, or is about to */
    usesRuntime: boolean;
  },
): Promise<
  Pick<Survey, 'brains' | 'supplied' | 'areBrainsDetected' | 'notices'> & { whyNone?: InputError }
> => {
  const { root, flag = [], manifest } = input;
  const names = [...new Set(flag.length > 0 ? flag : (input.settings.brains ?? []).flatMap(splitList))];
  const named = names.map((name) => registry.get(name));
  const supplied: SuppliedBrain[] = [];
  for (const name of names.filter((_name, index) => !named[index])) {
    const brain = await (await import('./callSuppliers')).findSuppliedBrain({
      root,
      manifest,
      slug: name,
    });
    if (brain) supplied.push(brain);
    else throw unknownBrain(name, flag.length > 0 ? {} : locateSetting(input.settingsAt, ['brains']));
  }
  const areBrainsDetected = names.length === 0;
  const candidates = areBrainsDetected
    ? detectBrains(input.configs)
    : registry.list().filter((adapter) => named.includes(adapter));

  // a file of some agent is no reason to commit a runtime that no one asked for
  const isUnasked = areBrainsDetected && !input.usesRuntime;
  const skipped = isUnasked ? candidates.filter(({ runsCommandsItself }) => !runsCommandsItself) : [];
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
  return {
    whyNone: brains.length + supplied.length === 0 ? explainNone() : undefined,
    brains,
    supplied,
    areBrainsDetected,
    notices:
      skipped.length > 0 ? [{ kind: 'skipped', message: `skipped: ${why}. To bind them, ${fix}.` }] : [],
  };
};
