import { registry } from '../adapters/registry';
import type { Settings } from '../domain/Settings';
import type { ProjectSettings } from '../roles/readSettings';
import { editJson, type JsonEdit } from '../support/editJson';
import type { JsonDocument } from '../support/JsonDocument';
import { splitList } from '../support/text';
import type { SetupChange, SetupPart } from './SetupPart';

/** These edits go to the settings or to package.json, and `purpose` says in a few words what they are for. */
export interface NamedEdits {
  purpose: string;
  edits: JsonEdit[];
}

/** Adds names to a list in the settings, and keeps those that it holds already. */
export const recordNames = (
  input: ProjectSettings & {
    key: 'roles' | 'brains';
    names: string[];
  },
): NamedEdits[] => {
  const { settings, settingsAt, key } = input;
  const canonical = (name: string): string => (key === 'brains' && registry.get(name)?.id) || name;
  const recorded = settings[key];
  const known = recorded?.flatMap(splitList).map(canonical) ?? [];
  const added = [...new Set(input.names.map(canonical))].filter((name) => !known.includes(name));
  if (added.length === 0) return [];
  const path = [...settingsAt.path, key];
  const edits = recorded ? added.map((value) => ({ append: path, value })) : [{ set: path, value: added }];
  return [{ purpose: `${key} ${recorded?.length ? 'now also ' : ''}${added.join(', ')}`, edits }];
};

export type SetupKey = keyof NonNullable<Settings['setup']>;

/** Records the parts of the set-up that were declined, so that no later `init` brings them back. */
export const recordDeclined = (
  { settings, settingsAt }: ProjectSettings,
  declined: SetupKey[],
): NamedEdits[] =>
  declined
    .filter((part) => settings.setup?.[part] !== false)
    .map((part) => ({
      purpose: `setup.${part} off`,
      edits: [{ set: [...settingsAt.path, 'setup', part], value: false }],
    }));

/** Gives no change where there is nothing to edit. */
export const changeJson = (document: JsonDocument, parts: NamedEdits[]): SetupChange[] => {
  if (parts.length === 0) return [];
  const after = editJson({ document, edits: parts.flatMap(({ edits }) => edits) });
  const purpose = parts.map((part) => part.purpose).join('; ');
  return [{ path: document.file, before: document.original, after, purpose }];
};

const RECORDED_KEYS = ['roles', 'brains', 'setup'];

/** Removes the settings that `init` records. Any other was written by a person, and stays. */
export const planSettingsRemoval = ({ settings, settingsAt }: ProjectSettings): SetupPart => {
  const { document, path } = settingsAt;
  const keys = Object.keys(settings);
  const kept = keys.filter((key) => !RECORDED_KEYS.includes(key));
  const notes = kept.length > 0 ? [`your own settings stay in ${document.file}: ${kept.join(', ')}`] : [];
  if (kept.length === keys.length) return { notes };
  const purpose = 'the settings';
  if (kept.length === 0 && path.length === 0)
    return { changes: [{ path: document.file, before: document.original, after: null, purpose }] };
  const removed =
    kept.length === 0 ? [path] : keys.filter((key) => !kept.includes(key)).map((key) => [...path, key]);
  return {
    changes: changeJson(document, [{ purpose, edits: removed.map((remove) => ({ remove })) }]),
    notes,
  };
};
