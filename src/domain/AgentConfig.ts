import type { DeclaredCommand, HooksByAuthor } from './DeclaredRole';
import type { AgentEvent } from './events';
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
export interface AgentConfig {
  /** where hooks go, if not into the first of the files */
  home?: string;
  /** the files to read */
  files: string[];
  /** the folders to list, each with the names in it to read */
  folders?: { path: string; reads?: RegExp }[];
  isDetected(files: ConfigFiles): boolean;
  open(files: ConfigFiles): OpenedConfig;
}
