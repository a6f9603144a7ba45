import type { RoleHooks } from './RoleHooks';
export interface Role {
    slug: string;
    hooks?: RoleHooks;
}
/** what a role package's `getRoleRegistry()` gives */
export interface RoleRegistry {
    slug: string;
    roles: Role[];
}
/** all that a role's author is made from */
export interface RoleOfRegistry {
    role: Role;
    registry: Pick<RoleRegistry, 'slug'> & Partial<RoleRegistry>;
}
