import type { HookDefinition } from '../domain/HookDefinition';
import { auditShell } from './audit/auditShell';
import { createGuards } from './guards/createGuards';

/** what the role `guard` runs, for a config file to list */
export const builtinHooks: HookDefinition[] = [...createGuards({}), auditShell];
