import type { FlatConfig } from '../../domain/HookDefinition';
/** in order of precedence */
export declare const CONFIG_FILES: readonly string[];
/** the absolute path of the folder's config file, or null */
export declare const findConfigFile: (folder?: string) => string | null;
/**
 * .what = the config of the folder `from`, or else of the project around it, with `extends` flattened
 * .why = `(path, cwd)` is how ai-hooks spells the same call
 */
export declare const loadConfig: (input?: {
    from?: string;
} | string, cwd?: string) => Promise<FlatConfig>;
