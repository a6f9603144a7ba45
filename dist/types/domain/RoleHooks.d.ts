import { type BrainHookEvent } from './BrainHookEvent';
import { BrainHookFilter } from './BrainHookFilter';
import type { DomainClass } from './DomainClass';
import type { IsoDuration } from './IsoDuration';
export interface RoleHookOnBrain {
    command: string;
    timeout: IsoDuration;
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
