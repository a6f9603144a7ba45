import { type AdapterRegistry, registry as adapters } from '../adapters/registry';

/** A config file imports the library on every tool call, so the adapters load only once one of these is called. */
export const registry: AdapterRegistry = {
  register: (adapter) => adapters.register(adapter),
  get: (agent) => adapters.get(agent),
  list: () => adapters.list(),
};
