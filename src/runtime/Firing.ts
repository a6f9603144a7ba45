import type { AgentCall } from '../domain/AgentCall';
import type { AgentWire } from '../domain/AgentWire';
import type { HookOptions, HooksByAuthor } from '../domain/DeclaredRole';
import type { RuntimeSettings } from '../domain/Lock';

/** what the hooks of one native call run with */
export interface Firing {
  root: string;
  agent: AgentWire;
  hooks: HooksByAuthor;
  settings: RuntimeSettings;
  /** the payload as the agent sent it */
  raw: unknown;
  /** an agent is about to act; absent under `try`, which keeps nothing */
  isLive?: true;
  /** inside an agent's own process, whose streams and signals are not ours to take */
  isInPlugin?: true;
}

/** what one hook said about one call */
export interface HookOutcome {
  author: string;
  /** the command, or the handler's id */
  name: string;
  isCommand?: true;
  call?: AgentCall;
  block?: string;
  /** why the user should be asked first */
  ask?: string;
  allow?: boolean;
  /** the keys of the tool's input that it changed; one that it removed is undefined */
  rewrite?: Record<string, unknown>;
  context?: string;
  warning?: string;
  /** its `systemMessage`, which is for the user alone */
  message?: string;
  /** it crashed or ran out of time; `failMode` decides what follows */
  failure?: string;
  /** the hook's own word on that */
  onFailure?: HookOptions['onFailure'];
  /** a handler failed, and the engine has made a warning or a block of that */
  hasThrown?: true;
  /** the session has been told of its failure or warning before */
  isRepeat?: boolean;
  /** it answered `continue: false`, which at a stop overrules the hooks that want more work */
  halts?: boolean;
  /** all that it printed */
  output?: string;
  milliseconds?: number;
}

export type HookVerdict = 'blocked' | 'asked' | 'failed' | 'rewrote' | 'allowed';

export const verdictOf = ({ block, ask, failure, hasThrown, rewrite }: HookOutcome): HookVerdict => {
  if (failure || hasThrown) return 'failed';
  if (block) return 'blocked';
  if (ask) return 'asked';
  return rewrite ? 'rewrote' : 'allowed';
};
