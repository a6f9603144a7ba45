import type { BrainSpecifier } from '../../domain/BrainAdapter';
import type { BrainHooksAdapter } from '../../domain/BrainHooksAdapter';
import type { Role, RoleRegistry } from '../../domain/Role';
/** a built-in brain's adapter, or null; with it, this package is itself a rhachet supplier */
export declare const getBrainHooks: (input: {
    slug?: BrainSpecifier;
    brain?: BrainSpecifier;
    repoPath?: string;
}) => BrainHooksAdapter | null;
/** makes one brain hold exactly the hooks that one role declares, and touches no other author's */
export declare const syncRoleHooksIntoBrainRepl: (input: {
    role: Role;
    registry: Pick<RoleRegistry, 'slug'>;
    adapter: BrainHooksAdapter;
}) => Promise<void>;
