import { type AdapterRegistry, registry as adapters } from '../adapters/registry';

/** An `import` of the library reads every export, so this stands in for the agents until one of them is needed. */
export const registry: AdapterRegistry = {
  register: (adapter) => adapters.register(adapter),
  get: (agent) => adapters.get(agent),
  list: () => adapters.list(),
};
