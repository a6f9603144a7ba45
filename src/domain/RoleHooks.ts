import { DomainLiteral } from 'domain-objects/dist/instantiation/DomainLiteral';
import { BRAIN_HOOK_EVENTS, type BrainHookEvent } from './BrainHookEvent';
import { BrainHookFilter } from './BrainHookFilter';
import type { DomainClass } from './DomainClass';
import type { IsoDuration } from './IsoDuration';

export interface RoleHookOnBrain {
  command: string;
  timeout: IsoDuration;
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

/** rhachet's own middleware, which is never synced */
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
