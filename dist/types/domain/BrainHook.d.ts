import { type HookOption, type HookOptions, type IsoDuration } from './DeclaredRole';
import { type BrainHookEvent } from './events';
/** This describes a class from domain-objects, so that our users' types need no other package. */
interface DomainClass<T> {
    new (props: T): T;
    build(props: T): T;
}
export interface BrainHookFilter {
    /**
     * It holds Claude Code's tool names (`Bash`, `Write|Edit`, `*` or a regex). On `onBoot` it is a moment or a
     * source, and elsewhere the event's matcher.
     */
    what: string;
    when?: 'before' | 'after';
}
export declare const BrainHookFilter: DomainClass<BrainHookFilter>;
/** This is a role's command, as one agent holds it. */
export interface BrainHook extends HookOptions {
    /** The author owns the hook, as in `repo=acme/role=mechanic`. */
    author: string;
    event: BrainHookEvent;
    command: string;
    /** Where none is declared, a DAO gives Claude Code's default for the event. */
    timeout: IsoDuration;
    filter?: BrainHookFilter;
}
export declare const BrainHook: DomainClass<BrainHook> & {
    unique: readonly ['author', 'event', 'command'];
    updatable: readonly ['filter', 'timeout', ...HookOption[]];
};
export interface RoleHookOnBrain extends HookOptions {
    command: string;
    /** Without one, Claude Code's default for the event holds. */
    timeout?: IsoDuration;
    filter?: BrainHookFilter;
}
export declare const RoleHookOnBrain: DomainClass<RoleHookOnBrain>;
export type RoleHooksOnBrain = {
    [Event in BrainHookEvent]?: RoleHookOnBrain[];
};
export declare const RoleHooksOnBrain: DomainClass<RoleHooksOnBrain>;
/** This is rhachet's own middleware, which is never synced. */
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
/** A role package's `getRoleRegistry()` returns this. */
export interface RoleRegistry {
    slug: string;
    roles: Role[];
}
/** A role's author tag is made from these two. */
export interface RoleOfRegistry {
    role: Role;
    registry: Pick<RoleRegistry, 'slug'> & Partial<RoleRegistry>;
}
export type BrainHookUnique = Pick<BrainHook, 'author' | 'event' | 'command'>;
/** Reads and writes one agent's hooks. Each call is idempotent. */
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
        /** Keeps and returns a hook that is there, whatever its timeout and filter. */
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
/** A supplier package's `getBrainHooks` returns this. */
export interface BrainHooksAdapter {
    slug: string;
    dao: BrainHooksDao;
}
export {};
