import type { BrainSpecifier } from '../domain/Agent';
import type { BrainHooksAdapter, RoleOfRegistry } from '../domain/BrainHook';
import type { Review } from '../domain/Review';
import type { SyncOptions } from '../domain/Settings';
import type { PublicCheckedPlan } from '../report/json/publicShapes';
/** Gives the plan of `rhachet-hooks check`. It writes nothing, and rejects with a `DoubtError` where it cannot tell. */
export declare const checkHooks: (options?: SyncOptions & {
    cwd?: string;
}) => Promise<PublicCheckedPlan>;
/** Plans as `checkHooks` does, and then carries the plan out. */
export declare const syncHooks: (options?: SyncOptions & {
    cwd?: string;
}) => Promise<PublicCheckedPlan>;
/** Gives what `rhachet-hooks diff --json` prints. It rejects with a `DoubtError` where it cannot tell. */
export declare const diffHooks: (options?: {
    base?: string;
    cwd?: string;
}) => Promise<Review>;
/** Gives the names of the project's `rhachet-brains-*` dependencies. */
export declare const discoverBrainPackages: ({ from }: {
    from: string;
}) => Promise<string[]>;
/** Gives the ids of the built-in agents whose files are in the project. */
export declare const detectBrainReplsInRepo: ({ from }: {
    from: string;
}) => Promise<BrainSpecifier[]>;
/** Finds a built-in agent, or else asks the suppliers. It gives null where none answers, and throws where several do. */
export declare const getBrainHooksAdapterByConfigImplicit: (input: {
    slug: BrainSpecifier;
    from: string;
}) => Promise<BrainHooksAdapter | null>;
export interface RolePair {
    /** The role's slug. */
    role: string;
    brain: BrainSpecifier;
}
/** Syncs each role into each agent. A pair that fails stops no other, but an agent with no adapter stops all before any write. */
export declare const applyRoleHooksToDetectedBrains: (input: {
    roles: RoleOfRegistry[];
    brains?: BrainSpecifier[];
    from: string;
}) => Promise<{
    applied: RolePair[];
    errors: (RolePair & {
        error: Error;
    })[];
}>;
