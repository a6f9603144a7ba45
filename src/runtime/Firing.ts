import type { AgentCall } from '../domain/AgentCall';
import type { AgentWire } from '../domain/AgentWire';
import type { HookOptions, HooksByAuthor } from '../domain/DeclaredRole';
import type { RuntimeSettings } from '../domain/Lock';
import type { spawnCommand } from './commands/spawnCommand';

/** What the hooks of one native call run with. */
export interface Firing {
  root: string;
  agent: AgentWire;
  hooks: HooksByAuthor;
  settings: RuntimeSettings;
  /** The payload as the agent sent it. */
  raw: unknown;
  /** An agent is about to act. This is absent under `try` and `test`, which keep nothing. */
  isLive?: true;
  /** We run inside an agent's own process, whose streams and signals are not ours to take. */
  isInPlugin?: true;
  /** `test` starts the commands itself, so that several agents can share one run of each. */
  spawn?: typeof spawnCommand;
}

/** What one hook said about one call. */
export interface HookOutcome {
  author: string;
  /** The command, or the handler's id. */
  name: string;
  isCommand?: true;
  args?: string[];
  call?: AgentCall;
  block?: string;
  /** Why the user should be asked first. */
  ask?: string;
  /** The rule by which a handler blocked or asked. */
  rule?: string;
  allow?: boolean;
  /** The keys of the tool's input that the hook changed. A key that it removed is undefined. */
  rewrite?: Record<string, unknown>;
  context?: string;
  warning?: string;
  /** Why the hook's answer has no effect. Only `try` and `test` tell, as a hook may print JSON for a log. */
  ignored?: string;
  /** The hook's `systemMessage`, which is for the user alone. */
  message?: string;
  /** How the hook crashed or ran out of time. `failureBlocks` decides what follows. */
  failure?: string;
  /** The hook's own choice of what a failure does. */
  onFailure?: HookOptions['onFailure'];
  /** A handler failed, and the engine has made a warning or a block of that. */
  hasThrown?: true;
  /** The session has been told of its failure or warning before. */
  isRepeat?: boolean;
  /** The hook answered `continue: false`, which at a stop overrules the hooks that want more work. */
  halts?: boolean;
  /** All that the hook printed. */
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
