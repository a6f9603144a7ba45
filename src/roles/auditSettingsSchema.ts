import { boolean, type GenericSchema, optional, strictObject, string, union } from 'valibot';
import type { AuditSettings } from '../domain/AuditSettings';

export const auditSettingsSchema = (): GenericSchema<unknown, boolean | AuditSettings> =>
  union([
    boolean(),
    strictObject({
      agentfs: optional(union([boolean(), strictObject({ id: optional(string()) })])),
      beads: optional(boolean()),
    }),
  ]);
