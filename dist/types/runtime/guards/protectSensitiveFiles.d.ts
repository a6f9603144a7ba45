import type { HookDefinition } from '../../domain/HookDefinition';
import type { AllowList } from './allowList';
/** .what = refuses to change environment files, credentials and keys */
export declare const createSensitiveFilesGuard: ({ allow, }?: {
    allow?: AllowList;
}) => HookDefinition<'file:write' | 'file:edit' | 'file:delete' | 'shell:before'>;
export declare const protectSensitiveFiles: HookDefinition<"file:delete" | "file:edit" | "file:write" | "shell:before">;
