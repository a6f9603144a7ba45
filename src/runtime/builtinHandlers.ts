// The one file of the runtime that knows the built-in roles. Each is a part of its own, committed only where it is bound.
import { authorOfBuiltinRole } from '../domain/author';
import type { DeclaredHandler } from '../domain/DeclaredRole';
import type { HookDefinition } from '../domain/HookDefinition';
import type { HookEvent } from '../domain/HookEvent';
import type { RuntimeSettings } from '../domain/Lock';
import type { UserCode } from './handlers/loadUserCode';

type LoadRole = (input: {
  settings: RuntimeSettings;
  locked: DeclaredHandler[];
  toolNames: string[];
  userCode: () => UserCode;
}) => Promise<HookDefinition[]>;

export const BUILTIN_HANDLERS: Record<string, LoadRole> = {
  [authorOfBuiltinRole('auditor')]: async ({ settings, userCode }) =>
    (await import('../builtins/auditor/auditorHooks')).createAuditorHooks({
      settings,
      importModule: async (input) => userCode().importUserModule(input),
    }),
  [authorOfBuiltinRole('permissions')]: async ({ locked, toolNames }) =>
    (await import('../builtins/permissions/permissions')).createPermissionHooks(
      locked.flatMap(({ rules = [] }) => rules),
      toolNames,
    ),
  [authorOfBuiltinRole('guard')]: async ({ settings }) =>
    (await import('../builtins/guard/guards')).createGuards(settings.guard ?? {}),
};

export const auditRefusal = async (input: {
  event: HookEvent;
  reason: string;
  root: string;
}): Promise<void> => (await import('../builtins/auditor/auditorHooks')).noteBlocked(input);

export const writeAuditOutbox = async (args: string[]): Promise<void> =>
  (await import('../builtins/auditor/sinks/agentFs')).writeOutbox(args);

export const finishCheckpoint = async (root: string): Promise<void> =>
  (await import('../builtins/undo/checkpoint')).finishCheckpoint(root);

export const tidyUndoStore = async (root: string): Promise<void> =>
  (await import('../builtins/undo/tidyStore')).tidyStore(root);
