import { type GenericSchema, safeParse } from 'valibot';
import { errorAt, type JsonDocument, type JsonPath } from '../support/JsonDocument';
import { IF_NEWER, suggest } from '../support/suggest';
import { describeIssue } from './describeIssue';

interface SchemaShape {
  entries?: Record<string, SchemaShape>;
  wrapped?: SchemaShape;
  options?: unknown[];
  /** The schema of a list's items. */
  item?: SchemaShape;
  /** The schema of a record's values. */
  value?: SchemaShape;
}

/** Lists the keys that a schema allows in the object at a path. */
const keysAt = (schema: SchemaShape | undefined, path: unknown[]): string[] => {
  if (!schema) return [];
  if (schema.wrapped) return keysAt(schema.wrapped, path);
  if (schema.options) return schema.options.flatMap((option) => keysAt(option as SchemaShape, path));
  if (path.length === 0) return Object.keys(schema.entries ?? {}).filter((key) => key !== '$schema');
  return keysAt(schema.item ?? schema.value ?? schema.entries?.[String(path[0])], path.slice(1));
};

/** Validates a value that stands at `path` in a JSON file. An error names the file, the line and the field. */
export const parseBySchema = <T>(input: {
  schema: GenericSchema<unknown, T>;
  value: unknown;
  document: JsonDocument;
  path?: JsonPath;
}): T => {
  const { schema, document, path: base = [] } = input;
  const result = safeParse(schema, input.value);
  if (result.success) return result.output;

  // A mistyped key also leaves the right one missing, and the typing error says more.
  const issues = result.issues.map(describeIssue);
  const { path, problem, isUnknownKey } =
    issues.find((issue) => issue.isUnknownKey) ?? describeIssue(result.issues[0]);
  const at = { document, path: [...base, ...path] };
  if (!isUnknownKey) throw errorAt({ ...at, problem });
  const known = keysAt(schema as SchemaShape, path.slice(0, -1));
  throw errorAt({
    ...at,
    problem: problem + suggest({ word: String(path.at(-1)), known }),
    fix: `use one of ${known.join(', ')}. ${IF_NEWER}`,
  });
};
