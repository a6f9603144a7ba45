export interface AuditSettings {
  agentfs?: boolean | { id?: string };
  beads?: boolean;
}
