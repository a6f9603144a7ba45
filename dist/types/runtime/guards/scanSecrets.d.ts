import type { HookDefinition } from '../../domain/HookDefinition';
import type { AllowList } from './allowList';
/** .what = refuses to write keys and tokens into files; `allow` lists values, and `allowIn` files */
export declare const createSecretsGuard: ({ allow, allowIn, }?: {
    allow?: AllowList;
    allowIn?: AllowList;
}) => HookDefinition<'file:write' | 'file:edit' | 'shell:before'>;
export declare const scanSecrets: HookDefinition<"file:edit" | "file:write" | "shell:before">;
