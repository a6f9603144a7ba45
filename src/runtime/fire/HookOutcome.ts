import type { AgentCall } from '../../domain/BrainWire';

/** what one hook said about one call */
export interface HookOutcome {
  author: string;
  /** the command, or the handler's id */
  name: string;
  call?: AgentCall;
  block?: string;
  context?: string;
  warning?: string;
  /** its `systemMessage`, which is for the user alone */
  message?: string;
  /** it crashed or ran out of time; `failMode` decides what follows */
  failure?: string;
  /** it answered `continue: false`, which at `Stop` overrules the hooks that want more work */
  halts?: boolean;
  /** all that it printed */
  output?: string;
  milliseconds?: number;
}
