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
