import { registry } from '../adapters/registry';
import { launcherOf } from '../hooks-sync/report/renderStatus';
import type { Manifest } from '../roles/readManifest';
import { findScriptsWithoutSync } from '../roles/readRhachetScripts';
import type { ProjectSettings } from '../roles/readSettings';
import type { JsonEdit } from '../support/editJson';
import { splitList } from '../support/text';

/** edits to package.json, and in a few words what they are for */
export interface ManifestEdits {
  purpose: string;
  edits: JsonEdit[];
}

/** adds to a list in the settings; what it holds already stays */
export const recordNames = (
  input: ProjectSettings & {
    key: 'roles' | 'brains';
    names: string[];
  },
): ManifestEdits[] => {
  const { settings, settingsAt, key } = input;
  const canonical = (name: string): string => (key === 'brains' && registry.get(name)?.id) || name;
  const recorded = settings[key];
  const known = recorded?.flatMap(splitList).map(canonical) ?? [];
  const added = [...new Set(input.names.map(canonical))].filter((name) => !known.includes(name));
  if (added.length === 0) return [];
  const path = [...settingsAt.path, key];
  const edits = recorded ? added.map((value) => ({ append: path, value })) : [{ set: path, value: added }];
  return [{ purpose: `${key} ${added.join(', ')}`, edits }];
};

/** rhachet's own sync misplaces some hooks, so ours follows it; its scripts often belong to a template, and stay */
export const addPostScripts = (input: { manifest: Manifest; hasRuntime: boolean }): ManifestEdits[] => {
  const { scripts } = input.manifest;
  const sync = `${input.hasRuntime ? 'rhachet-hooks' : launcherOf(false)} sync`;
  // nothing runs a post script's own post script
  const names = findScriptsWithoutSync(scripts).map((name) =>
    name.startsWith('post') ? name : `post${name}`,
  );
  return [...new Set(names)].map((name) => ({
    purpose: `a sync in the script "${name}"`,
    edits: [{ set: ['scripts', name], value: scripts[name]?.trim() ? `${scripts[name]} && ${sync}` : sync }],
  }));
};
