import type { BrainSpecifier } from '../domain/BrainAdapter';
import type { BrainHooksAdapter, RoleOfRegistry } from '../domain/BrainHook';
/** a built-in brain's adapter, or null; with it, this package is itself a rhachet supplier */
export declare const getBrainHooks: (input: {
    slug?: BrainSpecifier;
    brain?: BrainSpecifier;
    repoPath?: string;
}) => BrainHooksAdapter | null;
export declare const storeRoles: (roles: RoleOfRegistry[], adapter: BrainHooksAdapter) => Promise<Map<RoleOfRegistry, Error>>;
/** makes one brain hold exactly the hooks that one role declares, and touches no other author's */
export declare const syncRoleHooksIntoBrainRepl: (input: RoleOfRegistry & {
    adapter: BrainHooksAdapter;
}) => Promise<void>;
