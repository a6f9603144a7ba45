import {
  array,
  boolean,
  type GenericSchema,
  optional,
  picklist,
  pipe,
  regex,
  strictObject,
  string,
  union,
} from 'valibot';
import { InputError, type Location } from '../domain/errors';
import {
  AGENTFS_ID,
  AGENTFS_ID_RULE,
  type AuditSettings,
  type GuardSettings,
  SETTINGS_FILE,
  SETTINGS_KEY,
  type Settings,
} from '../domain/Settings';
import type { Snapshot } from '../domain/Snapshot';
import { errorAt, type JsonDocument, type JsonPath } from '../support/JsonDocument';
import { parseBySchema } from './parseBySchema';
import { type Manifest, parseDeclaringJson, readManifest } from './readManifest';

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
    skillCommands: optional(boolean()),
  });

export const settingsSchema = (): GenericSchema<unknown, Settings> =>
  strictObject({
    $schema: optional(string()),
    roles: optional(array(string())),
    brains: optional(array(string())),
    prune: optional(boolean()),
    failMode: optional(picklist(['open', 'closed'])),
    guard: optional(guardSettingsSchema()),
    audit: optional(auditSettingsSchema()),
    disable: optional(array(string())),
    allowBroken: optional(array(string())),
    strict: optional(boolean()),
    setup: optional(strictObject({ workflow: optional(boolean()), preCommit: optional(boolean()) })),
  });

/** Where the settings stand, or will stand once one is recorded. */
export interface SettingsPlace {
  /** It is package.json or rhachet-hooks.json. Its `original` is null where that file has yet to be created. */
  document: JsonDocument;
  /** The path of the settings object in that document. */
  path: JsonPath;
}

/** No key is required, and an unknown one is an error. */
const parseSettings = ({ document, path: base }: SettingsPlace): Settings => {
  const settings = base.length > 0 ? document.value[SETTINGS_KEY] : document.value;
  if (settings === undefined) return {};
  if (Array.isArray(settings))
    throw errorAt({ document, path: base, problem: 'must be an object, not a list' });

  return parseBySchema({ schema: settingsSchema(), value: settings, document, path: base });
};

/** Under a mistyped key the project would name no role, and a sync would remove the hooks. */
const findMistypedKey = ({ document: { value } }: Manifest): string | undefined =>
  SETTINGS_KEY in value
    ? undefined
    : Object.keys(value).find((key) => /^rh?at?ch?et[\W_]*hooks?$/i.test(key));

export interface ProjectSettings {
  /** It is null where the project has no package.json. */
  manifest: Manifest | null;
  settings: Settings;
  settingsAt: SettingsPlace;
}

/**
 * .what = Reads the project's validated settings, their place, and the package.json that was read to find them.
 * .why = New settings go into package.json only if there is one, since we never create that file.
 */
export const readSettings = async ({ snapshot }: { snapshot: Snapshot }): Promise<ProjectSettings> => {
  const [manifest, text] = await Promise.all([readManifest({ snapshot }), snapshot.read(SETTINGS_FILE)]);
  if (text !== null && manifest?.document.value[SETTINGS_KEY] !== undefined)
    throw new InputError(`there are settings both here and in ${SETTINGS_FILE}`, {
      file: manifest.document.file,
      line: manifest.document.lineOf([SETTINGS_KEY]),
      fix: 'move them all into one of the two',
    });
  const mistyped = text === null && manifest && findMistypedKey(manifest);
  if (mistyped)
    throw errorAt({
      document: manifest.document,
      path: [mistyped],
      problem: 'is not read, so its settings count for nothing',
      fix: `rename it to "${SETTINGS_KEY}"`,
    });
  const settingsAt =
    manifest && text === null
      ? { document: manifest.document, path: [SETTINGS_KEY] }
      : { document: parseDeclaringJson({ file: SETTINGS_FILE, text }), path: [] };
  return { manifest, settings: parseSettings(settingsAt), settingsAt };
};

/** Gives the file and line of a setting, such as `['roles', 0]`, for an error or a notice. */
export const locateSetting = ({ document, path }: SettingsPlace, key: JsonPath): Location => ({
  file: document.file,
  line: document.lineOf([...path, ...key]),
});
