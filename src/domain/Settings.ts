/** the settings' key in package.json */
export const SETTINGS_KEY = 'rhachet-hooks';
/** the settings' own file, which a project with no package.json uses */
export const SETTINGS_FILE = 'rhachet-hooks.json';

/** where records go besides the local trail */
export interface AuditSettings {
  /** `id` names the store, `.agentfs/<id>.db` */
  agentfs?: boolean | { id?: string };
  beads?: boolean;
  /** the team's own: modules, by path from the project root, whose default export is a sink */
  sinks?: string[];
}

/** AgentFS's own rule, which also keeps the store inside its folder */
export const AGENTFS_ID = /^[\w-]+$/;
export const AGENTFS_ID_RULE = 'an AgentFS id has only letters, digits, "-" and "_"';

/** what the role `guard` lets through; `*` is a wildcard in each list */
export interface GuardSettings {
  /** commands, as typed */
  allowCommands?: string[];
  /** values that only look like secrets */
  allowSecrets?: string[];
  /** files that may hold secrets, such as fixtures */
  allowSecretsIn?: string[];
  /** sensitive files that the agent may change */
  allowPaths?: string[];
  /** Handlers also see the commands that a skill runs as it loads. That needs Claude Code 2.1.332. */
  skillCommands?: boolean;
}

export type FailMode = 'open' | 'closed';

/** `false` keeps `init` from adding that part, as where a template owns it */
export interface SetupSettings {
  workflow?: boolean;
  preCommit?: boolean;
}

/** the data under `"rhachet-hooks"` in package.json, or in rhachet-hooks.json */
export interface Settings {
  roles?: string[];
  brains?: string[];
  prune?: boolean;
  failMode?: FailMode;
  guard?: GuardSettings;
  audit?: boolean | AuditSettings;
  /** wildcards over commands and handler ids; what they match counts as not declared */
  disable?: string[];
  /** wildcards over commands that may be broken without failing the check */
  allowBroken?: string[];
  setup?: SetupSettings;
}

/** the flags, or the Action's inputs; each adds to or overrides a setting */
export interface SyncOptions {
  roles?: string[];
  brains?: string[];
  prune?: boolean;
}
