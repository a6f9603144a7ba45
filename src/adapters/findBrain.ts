import type { BrainAdapter } from '../domain/BrainAdapter';
import { DoubtError, type Location } from '../domain/errors';
import { suggest } from '../domain/text/suggest';
import { registry } from './registry';

export const unknownBrain = (name: string, where: Location = {}): DoubtError => {
  const adapters = registry.list();
  const known = adapters.flatMap(({ id, aliases }) => [id, ...aliases]);
  return new DoubtError(`unknown brain "${name}"${suggest({ word: name, known })}`, {
    ...where,
    mend: `name one of ${adapters.map(({ id }) => id).join(', ')}`,
  });
};

/** the adapter for a name that a user typed, or a doubt that lists the known ones */
export const findBrain = (name: string): BrainAdapter => {
  const adapter = registry.get(name);
  if (!adapter) throw unknownBrain(name);
  return adapter;
};
