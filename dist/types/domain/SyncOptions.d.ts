/** the flags, or the Action's inputs; each adds to or overrides a setting */
export interface SyncOptions {
    roles?: string[];
    brains?: string[];
    prune?: boolean;
}
