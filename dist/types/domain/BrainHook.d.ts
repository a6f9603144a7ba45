import { type HookOption, type HookOptions, type IsoDuration } from './DeclaredRole';
import { type BrainHookEvent } from './events';
/** a class from domain-objects, described here so that our users' types need no other package */
interface DomainClass<T> {
    new (props: T): T;
    build(props: T): T;
}
export interface BrainHookFilter {
    /** Claude Code's tool names (`Bash`, `Write|Edit`, `*`, a regex); on `onBoot`, a moment or a source; elsewhere, the event's matcher */
    what: string;
    when?: 'before' | 'after';
}
export declare const BrainHookFilter: DomainClass<BrainHookFilter>;
/** a role's command, as one brain holds it */
export interface BrainHook extends HookOptions {
    /** the owner, such as `repo=acme/role=mechanic` */
    author: string;
    event: BrainHookEvent;
    command: string;
    /** where none is declared, a DAO gives Claude Code's default for the event */
    timeout: IsoDuration;
    filter?: BrainHookFilter;
}
export declare const BrainHook: DomainClass<BrainHook> & {
    unique: readonly ['author', 'event', 'command'];
    updatable: readonly ['filter', 'timeout', ...HookOption[]];
};
export interface RoleHookOnBrain extends HookOptions {
    command: string;
    /** without one, Claude Code's default for the event holds */
    timeout?: IsoDuration;
    filter?: BrainHookFilter;
}
export declare const RoleHookOnBrain: DomainClass<RoleHookOnBrain>;
export type RoleHooksOnBrain = {
    [Event in BrainHookEvent]?: RoleHookOnBrain[];
};
export declare const RoleHooksOnBrain: DomainClass<RoleHooksOnBrain>;
/** rhachet's own middleware, which is never synced */
export interface RoleHooksOnDispatch {
    onInvokeAskInput?: Array<(input: never) => unknown>;
    onInvokeActInput?: (input: never) => unknown;
}
export declare const RoleHooksOnDispatch: DomainClass<RoleHooksOnDispatch>;
export interface RoleHooks {
    onBrain?: RoleHooksOnBrain;
    onDispatch?: RoleHooksOnDispatch;
}
export declare const RoleHooks: DomainClass<RoleHooks>;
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
export type BrainHookUnique = Pick<BrainHook, 'author' | 'event' | 'command'>;
/** reads and writes one brain's hooks; each call is idempotent */
export interface BrainHooksDao {
    get: {
        one(query: {
            by: {
                unique: BrainHookUnique;
            };
        }): Promise<BrainHook | null>;
        all(query?: {
            by?: Partial<BrainHookUnique>;
        }): Promise<BrainHook[]>;
    };
    set: {
        /** keeps and returns a hook that is there, whatever its timeout and filter */
        findsert(query: {
            hook: BrainHook;
        }): Promise<BrainHook>;
        upsert(query: {
            hook: BrainHook;
        }): Promise<BrainHook>;
    };
    del(query: {
        by: {
            unique: BrainHookUnique;
        };
    }): Promise<void>;
}
/** what `getBrainHooks` of a supplier package gives */
export interface BrainHooksAdapter {
    slug: string;
    dao: BrainHooksDao;
}
export {};
