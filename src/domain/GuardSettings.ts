export interface GuardSettings {
  allowCommands?: string[];
  allowSecrets?: string[];
  allowPaths?: string[];
}
