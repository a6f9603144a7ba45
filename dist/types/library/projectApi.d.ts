import type { BrainSpecifier } from '../domain/BrainAdapter';
import type { BrainHooksAdapter, RoleOfRegistry } from '../domain/BrainHook';
import type { CheckedPlan } from '../domain/Plan';
import type { SyncOptions } from '../domain/Settings';
/** the plan of `rhachet-hooks check`; it writes nothing, and rejects with a `InputError` where it cannot tell */
export declare const checkHooks: (options?: SyncOptions & {
    cwd?: string;
}) => Promise<CheckedPlan>;
/** as `checkHooks`, and then carries the plan out */
export declare const syncHooks: (options?: SyncOptions & {
    cwd?: string;
}) => Promise<CheckedPlan>;
/** the names of the project's `rhachet-brains-*` dependencies */
export declare const discoverBrainPackages: ({ from }: {
    from: string;
}) => Promise<string[]>;
/** the ids of the built-in brains whose files are in the project */
export declare const detectBrainReplsInRepo: ({ from }: {
    from: string;
}) => Promise<BrainSpecifier[]>;
/** a built-in brain, else that of the one supplier which answers; null for none, and an error for several */
export declare const getBrainHooksAdapterByConfigImplicit: (input: {
    slug: BrainSpecifier;
    from: string;
}) => Promise<BrainHooksAdapter | null>;
export interface RolePair {
    /** the role's slug */
    role: string;
    brain: BrainSpecifier;
}
/** syncs each role into each brain; a pair that fails stops no other, but a brain with no adapter stops all before any write */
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
