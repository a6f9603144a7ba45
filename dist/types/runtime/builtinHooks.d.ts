import type { HookDefinition } from '../domain/HookDefinition';
/** what the role `guard` runs, for a config file to list */
export declare const builtinHooks: HookDefinition[];
