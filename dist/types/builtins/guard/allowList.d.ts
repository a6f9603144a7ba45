export type AllowList = readonly (string | RegExp)[];
/** `search` ignores the `lastIndex` that a global RegExp keeps between calls. */
export declare const matchesEntry: (entry: string | RegExp, text: string) => boolean;
/** An entry with no slash names a file in any folder. Others start at the project root, `~` or `/`. */
export declare const isAllowedPath: ({ path, allow }: {
    path: string;
    allow: AllowList;
}, root: string) => boolean;
