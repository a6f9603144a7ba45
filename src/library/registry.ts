import type { AdapterRegistry } from '../adapters/registry';

/** on first use, since a config file imports the library on every tool call, and needs no adapter */
export const loadAdapters = (): typeof import('../adapters/registry') => require('../adapters/registry');

export const registry: AdapterRegistry = {
  register: (adapter) => loadAdapters().registry.register(adapter),
  get: (brain) => loadAdapters().registry.get(brain),
  list: () => loadAdapters().registry.list(),
};
