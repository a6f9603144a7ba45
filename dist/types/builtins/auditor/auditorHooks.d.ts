import type { HookDefinition } from '../../domain/HookDefinition';
import type { HookEvent } from '../../domain/HookEvent';
import { type AuditProject } from './AuditProject';
/** A config file can use this to log commands without the role `auditor`. */
export declare const auditShell: HookDefinition<'shell:after'>;
/** The built-in role `auditor` keeps one record for each turn that changed files, ran commands or was blocked. */
export declare const createAuditorHooks: (project: Omit<AuditProject, 'root'>) => HookDefinition[];
/** Adds a refusal to the turn's record. It never rejects, since the refusal must reach the agent regardless. */
export declare const noteBlocked: (input: {
    event: HookEvent;
    reason: string;
    root: string;
}) => Promise<void>;
