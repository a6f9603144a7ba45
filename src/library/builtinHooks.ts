import { auditShell } from '../audit/auditorHooks';
import type { HookDefinition } from '../domain/HookDefinition';
import { createGuards } from '../guards/guards';

/** what the role `guard` runs, for a config file to list */
export const builtinHooks: HookDefinition[] = [...createGuards({}), auditShell];
