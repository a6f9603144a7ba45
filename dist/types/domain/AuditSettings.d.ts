/** where records go besides the local trail */
export interface AuditSettings {
    /** `id` names the store, `.agentfs/<id>.db` */
    agentfs?: boolean | {
        id?: string;
    };
    beads?: boolean;
    /** the team's own: modules, by path from the project root, whose default export is a sink */
    sinks?: string[];
}
/** AgentFS's own rule, which also keeps the store inside its folder */
export declare const AGENTFS_ID: RegExp;
export declare const AGENTFS_ID_RULE = "an AgentFS id has only letters, digits, \"-\" and \"_\"";
