import type { DomainClass } from './DomainClass';
export interface BrainHookFilter {
    /** Claude Code's tool names (`Bash`, `Write|Edit`, `*`, a regex); on `onBoot`, the moment */
    what: string;
    when?: 'before' | 'after';
}
export declare const BrainHookFilter: DomainClass<BrainHookFilter>;
