import type { HookDefinition } from '../../domain/HookDefinition';
export declare const auditShell: HookDefinition<'shell:after'>;
