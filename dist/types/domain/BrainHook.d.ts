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
export declare const BrainHook: DomainClass<BrainHook> & {
    unique: readonly ['author', 'event', 'command'];
    updatable: readonly ['filter', 'timeout'];
};
