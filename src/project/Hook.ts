import type { TableEntry } from '../adapters/table/HookTable';
import type { Agent, HookFile } from '../domain/Agent';
import type { DeclaredHook } from '../domain/DeclaredRole';
import type { AgentEvent } from '../domain/events';
import type { Unjudged } from '../domain/Plan';
import type { Problem } from '../domain/Problem';
import type { HookFolders } from '../shell/readHookCommand';
import type { JsonDocument } from '../support/JsonDocument';

/** Where a hook lives, if not in one of the project's own configs. */
export interface Scope {
  kind: 'plugin' | 'extension' | 'skill' | 'subagent' | 'command' | 'nested';
  name: string;
  /** The folder of the plugin or of the project that holds it, as a path from our project. */
  folder: string;
  /** The other agents that load the same plugin. */
  sharedWith?: Agent[];
}

/** A plugin's hooks start in the project of whoever installs it, and this stands for that folder. */
export const USERS_PROJECT = '/~project';

/** A hook as an agent's config has it, or as a role declares it. `readCommand` leads on to its code. */
export interface Hook {
  /** The agent in whose words it is written. Roles write their hooks for Claude Code. */
  agent: Agent;
  /** An `owned` entry is one that `sync` writes, so whatever is wrong with it is drift. */
  origin: 'hand-written' | 'declared' | 'owned';
  author: string | null;
  file: string;
  /** The line is found on demand, because that takes a slower parser. */
  line(): number | null;
  /** The event in the agent's own words. */
  event: string;
  /** Claude Code's name for that event, where it has one. */
  moment: AgentEvent | null;
  matcher: string;
  /** The command, or else what tells it from other hooks: a handler's id, or the path of a file of code. */
  name: string;
  /** What a POSIX shell is given or, with `args`, the program. It is null for any other kind of hook. */
  command: string | null;
  /** The keys of the entry or of the declaration. */
  fields: Record<string, unknown>;
  declaration?: DeclaredHook;
  /** Its place and its group in a config's table. */
  entry?: TableEntry;
  /** Why the agent skips the entry, as in `must have a "type"`. */
  skippedBecause?: string | null;
  /** Where its command starts, and the variables by which it finds its files. `root` is our project. */
  folders: HookFolders & { root: string };
  scope?: Scope;
}

/** What is wrong with a config as a whole, or with a part of it that is no hook. */
export interface ConfigFault extends Problem {
  agent: Agent;
  /** The hooks that do not run because of it. */
  stops?: Hook[];
}

/** One file in which an agent looks for hooks. */
export interface Config {
  agent: Agent;
  spec: HookFile;
  /** For a dead link or a folder that cannot be listed, this is the path of that link or folder. */
  file: string;
  /** We cannot tell what an `unreadable` file holds. No hook in a `discarded` one runs. */
  state: 'sound' | 'absent' | 'dead-link' | 'unreadable' | 'discarded';
  /** It is null where there is no JSON or TOML to show. */
  document: JsonDocument | null;
  hooks: Hook[];
  faults: ConfigFault[];
  scope?: Scope;
  /** What it holds beside `hooks`, and is not judged. */
  unjudged?: Unjudged;
}
