import { DomainLiteral } from 'domain-objects/dist/instantiation/DomainLiteral';
import type { DomainClass } from './DomainClass';

export interface BrainHookFilter {
  /** Claude Code's tool names (`Bash`, `Write|Edit`, `*`, a regex); on `onBoot`, the moment */
  what: string;
  when?: 'before' | 'after';
}

export const BrainHookFilter: DomainClass<BrainHookFilter> = class extends DomainLiteral<BrainHookFilter> {
  static override readonly name = 'BrainHookFilter';
} as never;
