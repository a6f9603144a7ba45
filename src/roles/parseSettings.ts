import { array, boolean, optional, picklist, safeParse, strictObject, string } from 'valibot';
import { doubtAt, type JsonDocument } from '../domain/json/JsonDocument';
import type { Settings } from '../domain/Settings';
import { suggest } from '../domain/text/suggest';
import { auditSettingsSchema } from './auditSettingsSchema';
import { describeIssue } from './describeIssue';
import { guardSettingsSchema } from './guardSettingsSchema';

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
    throw doubtAt({ document, path: [SETTINGS_KEY], problem: 'must be an object, not a list' });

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
  if (!isUnknownKey) throw doubtAt({ ...at, problem });
  const known = keysAt(schema as SchemaShape, path.slice(0, -1));
  throw doubtAt({
    ...at,
    problem: problem + suggest({ word: String(path.at(-1)), known }),
    mend: `use one of ${known.join(', ')}`,
  });
};
