import type { Settings } from '../../domain/Settings';
/** This is what the auditor's caller knows of the project. */
export interface AuditProject {
    root: string;
    settings: Pick<Settings, 'audit'>;
    /** It loads a team's own sink, and is absent where the package is not installed. */
    importModule?: (input: {
        file: string;
        root: string;
    }) => Promise<Record<string, unknown>>;
}
export declare const logDebug: (message: string) => void;
export declare const SWITCHES: {
    readonly agentfs: 'RHACHET_HOOKS_AGENTFS_ENABLED';
    readonly beads: 'RHACHET_HOOKS_BEADS_ENABLED';
};
/** Tells whether the environment switches a sink on or off, if it does either. */
export declare const readSwitch: (name: string) => boolean | undefined;
