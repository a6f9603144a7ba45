import {
  array,
  boolean,
  type GenericSchema,
  optional,
  pipe,
  regex,
  strictObject,
  string,
  union,
} from 'valibot';
import { AGENTFS_ID, AGENTFS_ID_RULE, type AuditSettings } from '../domain/AuditSettings';

export const auditSettingsSchema = (): GenericSchema<unknown, boolean | AuditSettings> =>
  union([
    boolean(),
    strictObject({
      agentfs: optional(
        union([
          boolean(),
          strictObject({ id: optional(pipe(string(), regex(AGENTFS_ID, AGENTFS_ID_RULE))) }),
        ]),
      ),
      beads: optional(boolean()),
      sinks: optional(array(string())),
    }),
  ]);
