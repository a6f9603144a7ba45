import { unknownAgent } from '../adapters/registry';
import type { BrainSpecifier } from '../domain/Agent';
import type { BrainHooksAdapter, RoleOfRegistry } from '../domain/BrainHook';
import type { Review } from '../domain/Review';
import type { SyncOptions } from '../domain/Settings';
import type { PublicCheckedPlan } from '../report/json/publicShapes';
import { getBrainHooks, storeRoles } from './getBrainHooks';

const operations = (): Promise<typeof import('./projectOperations')> => import('./projectOperations');

/** Gives the plan of `rhachet-hooks check`. It writes nothing, and rejects with a `DoubtError` where it cannot tell. */
export const checkHooks = async (options: SyncOptions & { cwd?: string } = {}): Promise<PublicCheckedPlan> =>
  (await operations()).planFolder({ options, writes: false });

/** Plans as `checkHooks` does, and then carries the plan out. */
export const syncHooks = async (options: SyncOptions & { cwd?: string } = {}): Promise<PublicCheckedPlan> =>
  (await operations()).planFolder({ options, writes: true });

/** Gives what `rhachet-hooks diff --json` prints. It rejects with a `DoubtError` where it cannot tell. */
export const diffHooks = async (options: { base?: string; cwd?: string } = {}): Promise<Review> =>
  (await import('./reviewFolder')).reviewFolder(options);

/** Gives the names of the project's `rhachet-brains-*` dependencies. */
export const discoverBrainPackages = async ({ from }: { from: string }): Promise<string[]> =>
  (await operations()).listSuppliersAt(from);

/** Gives the ids of the built-in agents whose files are in the project. */
export const detectBrainReplsInRepo = async ({ from }: { from: string }): Promise<BrainSpecifier[]> =>
  (await operations()).detectAgentsAt(from);

/** Finds a built-in agent, or else asks the suppliers. It gives null where none answers, and throws where several do. */
export const getBrainHooksAdapterByConfigImplicit = async (input: {
  slug: BrainSpecifier;
  from: string;
}): Promise<BrainHooksAdapter | null> =>
  getBrainHooks({ slug: input.slug, repoPath: input.from }) ??
  (await operations()).findSuppliedAdapter(input);

export interface RolePair {
  /** The role's slug. */
  role: string;
  brain: BrainSpecifier;
}

/** Syncs each role into each agent. A pair that fails stops no other, but an agent with no adapter stops all before any write. */
export const applyRoleHooksToDetectedBrains = async (input: {
  roles: RoleOfRegistry[];
  brains?: BrainSpecifier[];
  from: string;
}): Promise<{ applied: RolePair[]; errors: (RolePair & { error: Error })[] }> => {
  const adapters = new Map<BrainSpecifier, BrainHooksAdapter>();
  for (const slug of input.brains ?? (await detectBrainReplsInRepo(input))) {
    const adapter = await getBrainHooksAdapterByConfigImplicit({ slug, from: input.from });
    if (!adapter) throw unknownAgent(slug);
    adapters.set(slug, adapter);
  }
  const failures = new Map<BrainSpecifier, Map<RoleOfRegistry, Error>>();
  for (const [brain, adapter] of adapters) failures.set(brain, await storeRoles(input.roles, adapter));

  const applied: RolePair[] = [];
  const errors: (RolePair & { error: Error })[] = [];
  for (const item of input.roles)
    for (const [brain, failed] of failures) {
      const pair = { role: item.role.slug, brain };
      if (failed.has(item)) errors.push({ ...pair, error: failed.get(item) as Error });
      else applied.push(pair);
    }
  return { applied, errors };
};
