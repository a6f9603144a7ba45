import { resolve } from 'node:path';
import type { BrainSpecifier } from '../domain/Agent';
import type { BrainHooksAdapter, RoleOfRegistry } from '../domain/BrainHook';
import type { Store } from './hookStore';
import { registry } from './registry';

const stores = new WeakMap<BrainHooksAdapter, Store>();

const operations = (): Promise<typeof import('./daoOperations')> => import('./daoOperations');

/** Gives a built-in agent's adapter, or null. This export makes the package a rhachet supplier. */
export const getBrainHooks = (input: {
  slug?: BrainSpecifier;
  brain?: BrainSpecifier;
  repoPath?: string;
}): BrainHooksAdapter | null => {
  const adapter = registry.get(input.slug ?? input.brain ?? '');
  if (!adapter) return null;
  const store = { adapter, root: resolve(input.repoPath ?? '.'), isForRhachet: input.slug === undefined };
  const hooksAdapter: BrainHooksAdapter = {
    slug: adapter.id,
    dao: {
      get: {
        one: async ({ by }) => (await (await operations()).getHooks(store, by.unique))[0] ?? null,
        all: async (query) => (await operations()).getHooks(store, query?.by),
      },
      set: {
        findsert: async ({ hook }) => (await operations()).setHook(store, { hook, keepsPresent: true }),
        upsert: async ({ hook }) => (await operations()).setHook(store, { hook, keepsPresent: false }),
      },
      del: async ({ by }) => (await operations()).deleteHook(store, by.unique),
    },
  };
  stores.set(hooksAdapter, store);
  return hooksAdapter;
};

export const storeRoles = async (
  roles: RoleOfRegistry[],
  adapter: BrainHooksAdapter,
): Promise<Map<RoleOfRegistry, Error>> =>
  (await operations()).storeRoles({ roles, adapter, store: stores.get(adapter) });

/** Makes one agent hold exactly the hooks that one role declares, and touches no other author's. */
export const syncRoleHooksIntoBrainRepl = async (
  input: RoleOfRegistry & { adapter: BrainHooksAdapter },
): Promise<void> => {
  const failures = await storeRoles([input], input.adapter);
  if (failures.has(input)) throw failures.get(input);
};
