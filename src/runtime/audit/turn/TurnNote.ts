/** where and when an event happened */
export interface Origin {
  /** the agent's session */
  runId: string;
  timestamp: string;
  brain?: string;
  projectRoot: string;
}

export interface CommandRun {
  command: string;
  exitCode?: number;
  durationMs?: number;
  failed?: true;
}

export interface Refusal {
  event: string;
  /** the command, path or tool that was refused */
  subject?: string;
  reason: string;
}

/** one thing that happened in a turn, already redacted; `continued` carries a prompt past a stop */
export interface TurnFact {
  prompt?: string;
  continued?: true;
  file?: { path: string; deleted: boolean };
  command?: CommandRun;
  blocked?: Refusal;
}

export interface TurnNote extends Origin, TurnFact {
  id: string;
}
