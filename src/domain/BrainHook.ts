import { DomainEntity } from 'domain-objects/dist/instantiation/DomainEntity';
import type { BrainHookEvent } from './BrainHookEvent';
import { BrainHookFilter } from './BrainHookFilter';
import type { DomainClass } from './DomainClass';
import type { IsoDuration } from './IsoDuration';

/** a role's command, as one brain holds it */
export interface BrainHook {
  /** the owner, such as `repo=acme/role=mechanic` */
  author: string;
  event: BrainHookEvent;
  command: string;
  timeout: IsoDuration;
  filter?: BrainHookFilter;
}

export const BrainHook: DomainClass<BrainHook> & {
  unique: readonly ['author', 'event', 'command'];
  updatable: readonly ['filter', 'timeout'];
} = class extends DomainEntity<BrainHook> {
  // domain-objects tells classes apart by name, which the minifier would change
  static override readonly name = 'BrainHook';
  static override unique = ['author', 'event', 'command'] as const;
  static override updatable = ['filter', 'timeout'] as const;
  static override nested = { filter: BrainHookFilter };
} as never;
