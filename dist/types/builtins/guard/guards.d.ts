import type { HookDefinition } from '../../domain/HookDefinition';
import type { GuardSettings } from '../../domain/Settings';
import type { AllowList } from './allowList';
/** .what = Stops shell commands that destroy a system, data, infrastructure or work in git. */
export declare const createDangerousCommandsGuard: ({ allow, }?: {
    allow?: AllowList;
}) => HookDefinition<'shell:before' | 'mcp:before'>;
export declare const blockDangerousCommands: HookDefinition<"mcp:before" | "shell:before">;
/** .what = Refuses to read or change environment files, credentials and keys. */
export declare const createSensitiveFilesGuard: ({ allow, }?: {
    allow?: AllowList;
}) => HookDefinition<'file:read' | 'file:write' | 'file:edit' | 'file:delete' | 'shell:before' | 'mcp:before'>;
export declare const protectSensitiveFiles: HookDefinition<"file:delete" | "file:edit" | "file:read" | "file:write" | "mcp:before" | "shell:before">;
/** .what = Refuses to write keys and tokens into files. `allow` lists values, and `allowIn` files. */
export declare const createSecretsGuard: ({ allow, allowIn, }?: {
    allow?: AllowList;
    allowIn?: AllowList;
}) => HookDefinition<'file:write' | 'file:edit' | 'shell:before' | 'mcp:before'>;
export declare const scanSecrets: HookDefinition<"file:edit" | "file:write" | "mcp:before" | "shell:before">;
/** .what = Asks the user before a call switches hooks off or widens an allow-list. */
export declare const protectGuards: HookDefinition<"file:delete" | "file:edit" | "file:write" | "mcp:before" | "shell:before">;
/** .what = Saves what a call would destroy and git cannot bring back. `allow` lists commands that run even if that fails. */
export declare const createRescueGuard: ({ allow, }?: {
    allow?: AllowList;
}) => HookDefinition<'shell:before' | 'file:write' | 'file:delete' | 'mcp:before'>;
export declare const rescueUnsavedWork: HookDefinition<"file:delete" | "file:write" | "mcp:before" | "shell:before">;
export declare const createGuards: (settings: GuardSettings) => HookDefinition[];
