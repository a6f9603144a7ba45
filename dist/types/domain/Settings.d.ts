/** The settings stand under this key in package.json. */
export declare const SETTINGS_KEY = "rhachet-hooks";
/** A project with no package.json keeps the settings in this file. */
export declare const SETTINGS_FILE = "rhachet-hooks.json";
/** Says where records go besides the local trail. */
export interface AuditSettings {
    /** `id` names the store, `.agentfs/<id>.db`. */
    agentfs?: boolean | {
        id?: string;
    };
    beads?: boolean;
    /** These are the team's own modules, by path from the project root. The default export of each is a sink. */
    sinks?: string[];
}
/** This is AgentFS's own rule, which also keeps the store inside its folder. */
export declare const AGENTFS_ID: RegExp;
export declare const AGENTFS_ID_RULE = "an AgentFS id has only letters, digits, \"-\" and \"_\"";
/** Says what the role `guard` lets through. In each list, `*` is a wildcard. */
export interface GuardSettings {
    /** These commands may run, written as they are typed. */
    allowCommands?: string[];
    /** These values only look like secrets. */
    allowSecrets?: string[];
    /** These files may hold secrets, as fixtures do. */
    allowSecretsIn?: string[];
    /** The agent may change these sensitive files. */
    allowPaths?: string[];
    /** Handlers also see the commands that a skill runs as it loads. That needs Claude Code 2.1.332. */
    skillCommands?: boolean;
}
export type FailMode = 'open' | 'closed';
/** `false` keeps `init` from adding that part, as where a template owns it. */
export interface SetupSettings {
    workflow?: boolean;
    preCommit?: boolean;
}
/** The settings stand under `"rhachet-hooks"` in package.json, or in rhachet-hooks.json. */
export interface Settings {
    roles?: string[];
    brains?: string[];
    prune?: boolean;
    failMode?: FailMode;
    guard?: GuardSettings;
    audit?: boolean | AuditSettings;
    /** A command or handler id that one of these wildcards matches counts as not declared. */
    disable?: string[];
    /** A command that one of these wildcards matches may be broken without failing the check. */
    allowBroken?: string[];
    /** A hook that no role declares fails the check. */
    strict?: boolean;
    setup?: SetupSettings;
}
/** These come from the flags or the Action's inputs. Each adds to a setting, or overrides it. */
export interface SyncOptions {
    roles?: string[];
    brains?: string[];
    prune?: boolean;
    /** It holds whatever the project's settings say, but false does not switch the setting off. */
    strict?: boolean;
}
