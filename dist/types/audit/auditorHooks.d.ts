import type { HookDefinition } from '../domain/HookDefinition';
import type { HookEvent } from '../domain/HookEvent';
import { type AuditProject } from './AuditProject';
/** for a config file that wants a log of commands without the role `auditor` */
export declare const auditShell: HookDefinition<'shell:after'>;
/** the built-in role `auditor`: one record for each turn that changed files, ran commands or was blocked */
export declare const createAuditorHooks: (project: Omit<AuditProject, 'root'>) => HookDefinition[];
/** adds a refusal to the turn's record; never rejects, since the refusal must reach the agent regardless */
export declare const noteBlocked: (input: {
    event: HookEvent;
    reason: string;
    root: string;
}) => Promise<void>;
