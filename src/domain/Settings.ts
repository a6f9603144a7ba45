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
}

export type FailMode = 'open' | 'closed';

/** the data under `"rhachet-hooks"` in package.json */
export interface Settings {
  roles?: string[];
  brains?: string[];
  prune?: boolean;
  failMode?: FailMode;
  guard?: GuardSettings;
  audit?: boolean | AuditSettings;
}

/** the flags, or the Action's inputs; each adds to or overrides a setting */
export interface SyncOptions {
  roles?: string[];
  brains?: string[];
  prune?: boolean;
}
