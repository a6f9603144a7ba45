import type { GuardSettings } from '../../domain/GuardSettings';
import type { HookDefinition } from '../../domain/HookDefinition';
/** .what = the hooks of the role `guard` */
export declare const createGuards: (settings: GuardSettings) => HookDefinition[];
