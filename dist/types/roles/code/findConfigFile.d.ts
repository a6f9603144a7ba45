/** the absolute path of the folder's config file, or null */
export declare const findConfigFile: (folder?: string) => string | null;
