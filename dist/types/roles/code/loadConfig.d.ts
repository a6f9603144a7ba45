/** The first of these that exists is the config file. */
export declare const CONFIG_FILES: readonly string[];
/** Gives the absolute path of the folder's config file, or null. */
export declare const findConfigFile: (folder?: string) => string | null;
