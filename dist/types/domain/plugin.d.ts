import type { JsonPath } from './JsonDocument';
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
    hookFile?: {
        rejectsBom?: boolean;
        topKeys?: string[];
    };
    /** A list of plugins, by its path from the folder at which their own paths start. */
    marketplace?: string;
    /** The variables that hold the plugin's folder. */
    variables: string[];
}
/** Every agent looks here for a plugin's hooks. */
export declare const PLUGIN_HOOKS = "hooks/hooks.json";
export declare const CLAUDE_PLUGIN: PluginLayout;
/** A file of hooks, or a table in the manifest. `at` is where the manifest has it, and is null for the usual file. */
export type HookSource = {
    file: string;
    at: JsonPath | null;
} | {
    file: null;
    at: JsonPath;
};
/** Where a plugin keeps its hooks, by its parsed manifest or its entry in a marketplace. */
export declare const listHookSources: (input: {
    manifest: unknown;
    layout?: PluginLayout;
}) => HookSource[];
