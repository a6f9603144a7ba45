import type { Agent } from '../domain/BrainAdapter';
import type { AgentCall } from '../domain/BrainWire';
import type { HooksByAuthor } from '../domain/DeclaredRole';
import type { Settings } from '../domain/Settings';

/** what the hooks of one native call run with */
export interface Firing {
  root: string;
  adapter: Agent;
  hooks: HooksByAuthor;
  /** read on first use, as most calls match no hook */
  settings(): Settings;
  /** the payload as the agent sent it */
  raw: unknown;
  /** false inside OpenCode, whose streams and signals are not ours to take */
  ownsProcess: boolean;
}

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
