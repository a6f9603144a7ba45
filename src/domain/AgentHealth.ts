import type { AgentEvent } from './events';
import type { Problem } from './Problem';

/** a file in which an agent finds hooks, or the settings that switch them off; JSON, or TOML by its name */
export interface HookFile {
  /** from the project, or from `~/`; `folder/*.json` stands for each such file */
  path: string;
  /** the key that holds the events: `hooks` by default, and null for the top */
  key?: string | null;
  /** as in `TableLayout`; `grouped` by default */
  shape?: 'grouped' | 'flat' | 'list';
  /** meant to stay out of git, so `check` judges it only where it is committed */
  isPersonal?: boolean;
  allowsComments?: boolean;
  rejectsBom?: boolean;
  /** any other key at the top makes the agent discard the file */
  topKeys?: string[];
}

/** what `doctor` can read of this machine */
export interface Machine {
  root: string;
  /** the same folder in the main checkout, which differs in a linked worktree */
  mainRoot: string;
  /** The installed agent's version, where it tells one. */
  version: string | null;
  sha256(text: string): string;
  /** the value of a JSON or TOML file, by its path from the project or from `~/`; empty where there is none */
  read(path: string): Record<string, unknown>;
}

/** what it takes to tell whether a hook can run in an agent, beyond what its adapter says anyway */
export interface AgentHealth {
  /** the command that starts it */
  program: string;
  /** The oldest version in which the guards were seen to hold. Without it, that is `versionTried`. */
  oldestVersion?: string;
  /** Finds what this version cannot do of what the project's hooks need. */
  judgeVersion?(version: string, machine: Machine): Problem[];
  /** in rising order of precedence */
  files: HookFile[];
  /** for an agent whose hooks are files of code: their folders, and the names that it loads */
  scripts?: { folders: string[]; names: RegExp };
  /** the events besides the adapter's `nativeEvents` */
  events?: string[];
  /** those of them that are the same moment as one of Claude Code's, under another word */
  momentOf?: Record<string, AgentEvent>;
  /** the names that a matcher on a tool can hit; absent where they are not known well enough to judge one */
  tools?: string[];
  /** its own word for each of Claude Code's tools that a matcher must not name */
  toolFor?: Record<string, string>;
  /** a matcher of plain names with these between them is exact; any other is an unanchored regex */
  separators?: string;
  /** the variables that it sets to the project's folder */
  rootVariables?: string[];
  /** it puts those variables into the command itself, quoted */
  quotesVariables?: boolean;
  timeoutUnit?: 'seconds' | 'milliseconds';
  /** two entries with the same command run once */
  mergesCopies?: boolean;
  /** it runs a command with `/bin/sh`, which need not be bash */
  usesPlainShell?: boolean;
  /** it also starts a script that is not executable */
  ignoresMode?: boolean;
  /** started in a subfolder, it loads none of the project's hooks */
  needsRootStart?: boolean;
  /** the settings that switch off every hook, each with the value that does */
  switches?: [path: string[], offAt: boolean][];
  /** a setting that lists the names or commands of hooks to leave out */
  disabledList?: string[];
  /** why the agent skips an entry, as in `must have a "type"` */
  vetEntry?(entry: { value: Record<string, unknown>; group: object | null }): string | null;
  /** what the user has yet to do before hooks run here; null for nothing */
  readTrust?(machine: Machine): string | null;
}
