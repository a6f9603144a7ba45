import {
  array,
  boolean,
  type GenericSchema,
  optional,
  picklist,
  pipe,
  regex,
  safeParse,
  strictObject,
  string,
  union,
} from 'valibot';
import {
  AGENTFS_ID,
  AGENTFS_ID_RULE,
  type AuditSettings,
  type GuardSettings,
  type Settings,
} from '../domain/Settings';
import { errorAt, type JsonDocument } from '../support/JsonDocument';
import { suggest } from '../support/suggest';
import { describeIssue } from './describeIssue';

const auditSettingsSchema = (): GenericSchema<unknown, boolean | AuditSettings> =>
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

const guardSettingsSchema = (): GenericSchema<unknown, GuardSettings> =>
  strictObject({
    allowCommands: optional(array(string())),
    allowSecrets: optional(array(string())),
    allowSecretsIn: optional(array(string())),
    allowPaths: optional(array(string())),
  });

export const SETTINGS_KEY = 'rhachet-hooks';

interface SchemaShape {
  entries?: Record<string, SchemaShape>;
  wrapped?: SchemaShape;
  options?: unknown[];
}

/** the keys that a schema allows in the object at a path */
const keysAt = (schema: SchemaShape | undefined, path: unknown[]): string[] => {
  if (schema?.wrapped) return keysAt(schema.wrapped, path);
  if (schema?.options) return schema.options.flatMap((option) => keysAt(option as SchemaShape, path));
  if (!schema?.entries) return [];
  return path.length === 0
    ? Object.keys(schema.entries)
    : keysAt(schema.entries[String(path[0])], path.slice(1));
};

/** the settings in a package.json; none is required, and an unknown key is an error */
export const parseSettings = (document: JsonDocument): Settings => {
  const settings = document.value[SETTINGS_KEY];
  if (settings === undefined) return {};
  if (Array.isArray(settings))
    throw errorAt({ document, path: [SETTINGS_KEY], problem: 'must be an object, not a list' });

  const schema = strictObject({
    roles: optional(array(string())),
    brains: optional(array(string())),
    prune: optional(boolean()),
    failMode: optional(picklist(['open', 'closed'])),
    guard: optional(guardSettingsSchema()),
    audit: optional(auditSettingsSchema()),
  });
  const result = safeParse(schema, settings);
  if (result.success) return result.output;

  const { path, problem, isUnknownKey } = describeIssue(result.issues[0]);
  const at = { document, path: [SETTINGS_KEY, ...path] };
  if (!isUnknownKey) throw errorAt({ ...at, problem });
  const known = keysAt(schema as SchemaShape, path.slice(0, -1));
  throw errorAt({
    ...at,
    problem: problem + suggest({ word: String(path.at(-1)), known }),
    fix: `use one of ${known.join(', ')}`,
  });
};
