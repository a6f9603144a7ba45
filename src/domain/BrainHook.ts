import { DomainEntity } from 'domain-objects/dist/instantiation/DomainEntity';
import { DomainLiteral } from 'domain-objects/dist/instantiation/DomainLiteral';
import { HOOK_OPTIONS, type HookOption, type HookOptions, type IsoDuration } from './DeclaredRole';
import { BRAIN_HOOK_EVENTS, type BrainHookEvent } from './events';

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

export const BrainHookFilter: DomainClass<BrainHookFilter> = class extends DomainLiteral<BrainHookFilter> {
  static override readonly name = 'BrainHookFilter';
} as never;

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

export const BrainHook: DomainClass<BrainHook> & {
  unique: readonly ['author', 'event', 'command'];
  updatable: readonly ['filter', 'timeout', ...HookOption[]];
} = class extends DomainEntity<BrainHook> {
  // domain-objects tells classes apart by name, which the minifier would change.
  static override readonly name = 'BrainHook';
  static override unique = ['author', 'event', 'command'] as const;
  static override updatable = ['filter', 'timeout', ...HOOK_OPTIONS] as const;
  static override nested = { filter: BrainHookFilter };
} as never;

export interface RoleHookOnBrain extends HookOptions {
  command: string;
  /** Without one, Claude Code's default for the event holds. */
  timeout?: IsoDuration;
  filter?: BrainHookFilter;
}

export const RoleHookOnBrain: DomainClass<RoleHookOnBrain> = class extends DomainLiteral<RoleHookOnBrain> {
  static override readonly name = 'RoleHookOnBrain';
  static override nested = { filter: BrainHookFilter };
} as never;

export type RoleHooksOnBrain = { [Event in BrainHookEvent]?: RoleHookOnBrain[] };

export const RoleHooksOnBrain: DomainClass<RoleHooksOnBrain> = class extends DomainLiteral<RoleHooksOnBrain> {
  static override readonly name = 'RoleHooksOnBrain';
  static override nested = Object.fromEntries(BRAIN_HOOK_EVENTS.map((event) => [event, RoleHookOnBrain]));
} as never;

/** This is rhachet's own middleware, which is never synced. */
export interface RoleHooksOnDispatch {
  onInvokeAskInput?: Array<(input: never) => unknown>;
  onInvokeActInput?: (input: never) => unknown;
}

export const RoleHooksOnDispatch: DomainClass<RoleHooksOnDispatch> =
  class extends DomainLiteral<RoleHooksOnDispatch> {
    static override readonly name = 'RoleHooksOnDispatch';
  } as never;

export interface RoleHooks {
  onBrain?: RoleHooksOnBrain;
  onDispatch?: RoleHooksOnDispatch;
}

export const RoleHooks: DomainClass<RoleHooks> = class extends DomainLiteral<RoleHooks> {
  static override readonly name = 'RoleHooks';
  static override nested = { onBrain: RoleHooksOnBrain, onDispatch: RoleHooksOnDispatch };
} as never;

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
    one(query: { by: { unique: BrainHookUnique } }): Promise<BrainHook | null>;
    all(query?: { by?: Partial<BrainHookUnique> }): Promise<BrainHook[]>;
  };
  set: {
    /** Keeps and returns a hook that is there, whatever its timeout and filter. */
    findsert(query: { hook: BrainHook }): Promise<BrainHook>;
    upsert(query: { hook: BrainHook }): Promise<BrainHook>;
  };
  del(query: { by: { unique: BrainHookUnique } }): Promise<void>;
}

/** A supplier package's `getBrainHooks` returns this. */
export interface BrainHooksAdapter {
  slug: string;
  dao: BrainHooksDao;
}
