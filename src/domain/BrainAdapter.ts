import type { AgentHealth } from './AgentHealth';
import type { BrainWire } from './BrainWire';
import type { DeclaredCommand, HooksByAuthor } from './DeclaredRole';
import { type AgentEvent, EVENTS } from './events';
import type { PlanPart } from './Plan';

/** the files that adapters asked for, read beforehand, so that planning is pure */
export interface ConfigFiles {
  /** null for an absent file; throws the error of one that could not be read */
  text(path: string): string | null;
  has(path: string): boolean;
  /** null for an absent folder */
  names(folder: string): string[] | null;
}

/** how to make an agent skip an entry of Claude Code's settings, which it runs too */
export interface SettingsReader {
  id: string;
  /** a variable that it sets for hooks, which a prefix of the command tests */
  variable: string;
  /** keys that an entry needs beside that prefix, and what happens without them */
  besidePrefix?: { keys: Record<string, string>; otherwise: string };
  /** keys that make it skip an entry which can take no prefix */
  insteadOfPrefix?: Record<string, string>;
}

/** what one agent's config should hold */
export interface WantedConfig {
  hooks: HooksByAuthor;
  /** the events that need an entry that calls `run` */
  runtimeEvents: AgentEvent[];
  /** for those of them that are about a tool, and whose hooks want only some: Claude Code's names for these */
  runtimeTools?: Partial<Record<AgentEvent, string[]>>;
  /** from the repository's top to the project: empty, or ending in a slash */
  projectPath: string;
  /** seconds; longer than any hook's own, which `run` enforces */
  runtimeTimeout: number;
  /** Where the runtime is another build's: the calls that the hooks in its lock file need. Its entries keep their wording. */
  lockedCalls?: Pick<WantedConfig, 'runtimeEvents' | 'runtimeTools' | 'runtimeTimeout'>;
  /** such an entry stays as it is, or absent */
  isFrozen(entry: { author: string; command?: string }): boolean;
  /** the bound agents that also read this config, and must skip our entries in it */
  skippedBy: SettingsReader[];
  failMode?: 'open' | 'closed';
  /** A command for Claude Code would miss its files after the agent's `cd`. */
  needsAnchor?: boolean;
  /** the brain is known only by its file, so even an emptied file must stay */
  isKnownByFile: boolean;
}

export interface OpenedConfig {
  /** the role commands that stand in the config itself, by their authors */
  readHooks(): HooksByAuthor;
  owners: string[];
  /** the entries that may have lost their tag */
  untagged?: DeclaredCommand[];
  /** the permission rules by which the agent itself denies a tool */
  denyRules?: string[];
  plan(wanted: WantedConfig): PlanPart;
}

/** how an agent keeps its hooks in a repository */
export interface BrainConfig {
  /** where hooks go, if not into the first of the files */
  home?: string;
  /** the files to read */
  files: string[];
  /** the folders to list, each with the names in it to read */
  folders?: { path: string; reads?: RegExp }[];
  isDetected(files: ConfigFiles): boolean;
  open(files: ConfigFiles): OpenedConfig;
}

/** a brain's id or one of its aliases, or the slug that a supplier package answers to */
export type BrainSpecifier = string;

export interface BrainCapabilities {
  configFile: string;
  /** the events that the agent raises */
  supportedEvents: AgentEvent[];
  /** where a hook can refuse the action or, at `Stop`, make the agent go on */
  blockableEvents: AgentEvent[];
  /** where a hook's text reaches the model */
  contextEvents: AgentEvent[];
  beforeHooks: boolean;
  afterHooks: boolean;
  /** MCP calls can be told from the agent's own tools */
  mcp: boolean;
  /** boot hooks run again after a compaction */
  compaction: boolean;
}

/** where the hooks `of` an event run `at` one that takes no context: the next of `via` carries their text */
export interface LateContext {
  of: AgentEvent;
  at: AgentEvent;
  via: AgentEvent[];
  /** the agent waits for the hooks `at` that event */
  isAwaited: boolean;
}

/** what a hook call needs to know of an agent */
export interface Agent {
  id: string;
  name: string;
  aliases: string[];
  /** the version of the real client that it is tested in; null where it follows documentation alone */
  versionTried: string | null;
  /** what a user must do before the agent runs a project's hooks */
  trust: string;
  /** it runs them without any such step */
  needsNoTrust?: boolean;
  capabilities: Omit<BrainCapabilities, 'configFile'>;
  /** the agent's name for each event */
  nativeEvents: Partial<Record<AgentEvent, string>>;
  /** the events that come through another one's entry, as a failed tool does where it raises the ordinary after-event */
  raisedAt?: Partial<Record<AgentEvent, AgentEvent>>;
  eventOf(nativeEvent: string): AgentEvent | null;
  /** Claude Code's names for the tools that the agent has */
  toolNames: string[];
  /** the agent's own tools, each with Claude Code's names for it; without them, every tool calls the runtime */
  nativeTools?: Record<string, { names: string[] }>;
  /** role commands stand in its config as they are, and only handlers go through `run` */
  runsCommandsItself?: boolean;
  /** What a boot hook appends to `$CLAUDE_ENV_FILE` reaches its shell commands. */
  readsEnvFile?: boolean;
  /** for an agent that also runs Claude Code's hooks */
  readsClaudeSettings?: Omit<SettingsReader, 'id'>;
  /** what it can do with a hook's answer before a tool, besides refusing it */
  answers?: ('ask' | 'allow' | 'rewrite')[];
  /** how many bytes of context it takes from one entry, where it cuts the rest */
  contextLimits?: Partial<Record<AgentEvent, number>>;
  lateContext?: LateContext | LateContext[];
  wire: BrainWire;
}

/** all that is particular to one agent */
export interface BrainAdapter extends Agent {
  capabilities: BrainCapabilities;
  config: BrainConfig;
  /** without it, `check` and `doctor` do not judge whether its hooks can run */
  health?: AgentHealth;
}

/** Whether a hook that crashes or times out refuses the action. A hook's own `onFailure` overrules the setting. */
export const failureBlocks = (
  agent: Agent,
  event: AgentEvent,
  { failMode, onFailure }: { failMode?: 'open' | 'closed'; onFailure?: 'block' | 'continue' },
): boolean =>
  agent.capabilities.blockableEvents.includes(event) &&
  (onFailure
    ? onFailure === 'block' && EVENTS[event].blocks === 'action'
    : failMode === 'closed' && EVENTS[event].failsClosed);
