import type { HookDefinition } from '../../domain/HookDefinition';
import type { AllowList } from './allowList';
/** .what = refuses shell commands that destroy a system, a disk, a database or work in git */
export declare const createDangerousCommandsGuard: ({ allow, }?: {
    allow?: AllowList;
}) => HookDefinition<'shell:before'>;
export declare const blockDangerousCommands: HookDefinition<"shell:before">;
