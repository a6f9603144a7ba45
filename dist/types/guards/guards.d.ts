import type { HookDefinition } from '../domain/HookDefinition';
import type { GuardSettings } from '../domain/Settings';
import type { AllowList } from './allowList';
/** .what = stops shell commands that destroy a system, data, infrastructure or work in git */
export declare const createDangerousCommandsGuard: ({ allow, }?: {
    allow?: AllowList;
}) => HookDefinition<'shell:before'>;
export declare const blockDangerousCommands: HookDefinition<"shell:before">;
/** .what = refuses to read or change environment files, credentials and keys */
export declare const createSensitiveFilesGuard: ({ allow, }?: {
    allow?: AllowList;
}) => HookDefinition<'file:read' | 'file:write' | 'file:edit' | 'file:delete' | 'shell:before'>;
export declare const protectSensitiveFiles: HookDefinition<"file:delete" | "file:edit" | "file:read" | "file:write" | "shell:before">;
/** .what = refuses to write keys and tokens into files; `allow` lists values, and `allowIn` files */
export declare const createSecretsGuard: ({ allow, allowIn, }?: {
    allow?: AllowList;
    allowIn?: AllowList;
}) => HookDefinition<'file:write' | 'file:edit' | 'shell:before'>;
export declare const scanSecrets: HookDefinition<"file:edit" | "file:write" | "shell:before">;
/** .what = copies away what a shell command would destroy and git cannot bring back; `allow` lists commands that run even if that fails */
export declare const createRescueGuard: ({ allow, }?: {
    allow?: AllowList;
}) => HookDefinition<'shell:before'>;
export declare const rescueUnsavedWork: HookDefinition<"shell:before">;
/** .what = the hooks of the role `guard` */
export declare const createGuards: (settings: GuardSettings) => HookDefinition[];
