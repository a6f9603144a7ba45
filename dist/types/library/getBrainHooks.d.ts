import type { BrainSpecifier } from '../domain/Agent';
import type { BrainHooksAdapter, RoleOfRegistry } from '../domain/BrainHook';
/** Gives a built-in agent's adapter, or null. This export makes the package a rhachet supplier. */
export declare const getBrainHooks: (input: {
    slug?: BrainSpecifier;
    brain?: BrainSpecifier;
    repoPath?: string;
}) => BrainHooksAdapter | null;
export declare const storeRoles: (roles: RoleOfRegistry[], adapter: BrainHooksAdapter) => Promise<Map<RoleOfRegistry, Error>>;
/** Makes one agent hold exactly the hooks that one role declares, and touches no other author's. */
export declare const syncRoleHooksIntoBrainRepl: (input: RoleOfRegistry & {
    adapter: BrainHooksAdapter;
}) => Promise<void>;
