import type { JsonPath } from './JsonDocument';
import { isRecord } from './values';

/** How one agent's plugins are laid out. The paths start at a plugin's folder. */
export interface PluginLayout {
  /** The agent's own word for a plugin. */
  kind: 'plugin' | 'extension';
  manifest: string;
  /** What the manifest's `hooks` does to the usual file. Without this, the agent does not read that key. */
  manifestHooks?: 'adds' | 'replaces';
  /** A table in the manifest has its events under a second key `hooks`, as a file has. */
  wrapsInline?: boolean;
  /** A path in the manifest that does not start with `./` makes the agent refuse the plugin. */
  needsDotSlash?: boolean;
  /** What the agent demands of a file of hooks, as in a `HookFile`. */
  hookFile?: { rejectsBom?: boolean; topKeys?: string[] };
  /** A list of plugins, by its path from the folder at which their own paths start. */
  marketplace?: string;
  /** The variables that hold the plugin's folder. */
  variables: string[];
}

/** Every agent looks here for a plugin's hooks. */
export const PLUGIN_HOOKS = 'hooks/hooks.json';

export const CLAUDE_PLUGIN: PluginLayout = {
  kind: 'plugin',
  manifest: '.claude-plugin/plugin.json',
  manifestHooks: 'adds',
  needsDotSlash: true,
  hookFile: { rejectsBom: true },
  marketplace: '.claude-plugin/marketplace.json',
  variables: ['CLAUDE_PLUGIN_ROOT'],
};

/** A file of hooks, or a table in the manifest. `at` is where the manifest has it, and is null for the usual file. */
export type HookSource = { file: string; at: JsonPath | null } | { file: null; at: JsonPath };

/** Where a plugin keeps its hooks, by its parsed manifest or its entry in a marketplace. */
export const listHookSources = (input: { manifest: unknown; layout?: PluginLayout }): HookSource[] => {
  const { manifest, layout = CLAUDE_PLUGIN } = input;
  const hooks = layout.manifestHooks && isRecord(manifest) ? manifest.hooks : undefined;
  const named = [hooks].flat().flatMap((value, index): HookSource[] => {
    const at = Array.isArray(hooks) ? ['hooks', index] : ['hooks'];
    if (typeof value === 'string') return [{ file: value.replace(/^(\.\/)+/, ''), at }];
    return isRecord(value) ? [{ file: null, at }] : [];
  });
  const isReplaced = layout.manifestHooks === 'replaces' && named.length > 0;
  return isReplaced || named.some(({ file }) => file === PLUGIN_HOOKS)
    ? named
    : [{ file: PLUGIN_HOOKS, at: null }, ...named];
};
