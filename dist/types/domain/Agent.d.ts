import type { AgentConfig, SettingsReader } from './AgentConfig';
import { type AgentWire } from './AgentWire';
import type { Dialect } from './Dialect';
import type { AgentEvent } from './events';
import type { Problem } from './Problem';
import type { PluginLayout } from './plugin';
/** An agent's id or one of its aliases, or the slug that a supplier package answers to. The name is rhachet's. */
export type BrainSpecifier = string;
export type Shape = 'boolean' | 'string' | 'number' | 'count' | 'list' | 'object';
/** What an agent demands of the settings beside its hooks. Each text lists dotted paths, between blanks. */
export interface SettingShapes extends Partial<Record<Shape, string>> {
    /** These must be there if their parent is. */
    required?: string;
    choices?: Record<string, (string | number)[]>;
}
/** A file in which an agent finds hooks, or the settings that switch them off. It is JSON, or TOML by its name. */
export interface HookFile {
    /** The path from the project, or from `~/`. `folder/*.json` stands for each such file. */
    path: string;
    /** `sync` writes our entries here. In a folder of such files, it makes `rhachet-hooks.json`. */
    isHome?: boolean;
    /** The file is meant to stay out of git, so `check` judges it only where it is committed. */
    isPersonal?: boolean;
    /** The key that holds the events: `hooks` by default, and null for the top. */
    key?: string | null;
    /** The shape of the table, as in `TableLayout`; `grouped` by default. */
    shape?: 'grouped' | 'flat' | 'list';
    allowsComments?: boolean;
    allowsTrailingCommas?: boolean;
    /** The agent cannot read the file if it starts with a byte order mark. */
    rejectsBom?: boolean;
    /** Any other key at the top makes the agent discard the file. */
    topKeys?: string[];
    /** A value of another shape makes the agent discard the file. */
    shapes?: SettingShapes;
}
/** What `doctor` can read of this machine. */
export interface Machine {
    root: string;
    /** The same folder in the main checkout, which differs in a linked worktree. */
    mainRoot: string;
    /** The installed agent's version, where it tells one. */
    version: string | null;
    sha256(text: string): string;
    /** Gives a JSON or TOML file's value, by its path from the project or from `~/`. An absent file is empty. */
    read(path: string): Record<string, unknown>;
}
/** All that is known of an agent, apart from the code that edits its config. */
export interface AgentFacts extends AgentWire {
    aliases: string[];
    /** The command that starts it. */
    program: string;
    /** The version of the real client that it is tested in, or null where we follow its documentation alone. */
    versionTried: string | null;
    /** The oldest version in which the guards were seen to hold. Without it, that is `versionTried`. */
    oldestVersion?: string;
    /** Finds what this version cannot do of what the project's hooks need. */
    judgeVersion?(version: string, machine: Machine): Problem[];
    /** What a user must do before the agent runs a project's hooks. */
    trust: string;
    needsNoTrust?: boolean;
    /** Tells what the user has yet to do before hooks run on this machine, or null for nothing. */
    readTrust?(machine: Machine): string | null;
    /** Started in a subfolder, it loads none of the project's hooks. */
    needsRootStart?: boolean;
    /** Its files of hooks, in rising order of precedence. */
    files: HookFile[];
    /** The files in which people expect it to find hooks, and which it never reads. */
    unreadFiles?: string[];
    /** For an agent whose plugins can hold hooks. */
    plugins?: PluginLayout;
    /** Names the plugins that the project's settings enable, and that this machine lacks. */
    judgePlugins?(machine: Machine): Problem[];
    /** For an agent whose hooks are files of code: their folders, and the names that it loads. */
    scripts?: {
        folders: string[];
        names: RegExp;
    };
    /** For an agent that also runs the hooks in Claude Code's settings. */
    readsClaudeSettings?: Omit<SettingsReader, 'id'>;
    /** The settings that switch off every hook, each with the value that does. */
    switches?: [path: string[], offAt: boolean][];
    /** A setting that lists the names or commands of hooks to leave out. */
    disabledList?: string[];
    /** A `type` in capitals, or a string under one of the keys `numbers`, costs the entry or its whole file. */
    strictEntries?: {
        cost: 'entry' | 'file';
        numbers?: string[];
    };
    /** It skips a hook on a tool whose matcher is an empty string. */
    skipsEmptyMatcher?: boolean;
    /** Tells why the agent skips an entry, as in `must have a "type"`. */
    vetEntry?(entry: {
        value: Record<string, unknown>;
        group: object | null;
    }): string | null;
    /** The events that only hand-written hooks use, each with Claude Code's event at the same moment, if any. */
    otherEvents: Record<string, AgentEvent | null>;
    /** The names that a matcher on a tool can hit. Where they are not all known, no matcher is judged. */
    matcherTools?: string[];
    /** Its own word for each of Claude Code's common tools that a matcher cannot name. */
    toolFor: Record<string, string>;
    /** A matcher of plain names with these characters between them is exact. Any other is an unanchored regex. */
    separators?: string;
    /** What it sends and hears at one of its events. Without this, a hook's input and answers are not judged. */
    dialectAt?(nativeEvent: string, code: string): Dialect | undefined;
    /** The variables that it sets to the project's folder. */
    rootVariables?: string[];
    /** Its hooks start wherever its shell has gone with `cd`, unless the project's settings keep that at the root. */
    followsCd?: {
        unless(settings: Record<string, unknown>): boolean;
    };
    /** It puts those variables into the command itself, quoted. */
    quotesVariables?: boolean;
    /** What a boot hook appends to `$CLAUDE_ENV_FILE` reaches its shell commands. */
    readsEnvFile?: boolean;
    timeoutUnit?: 'seconds' | 'milliseconds';
    /** Two entries with the same command run once. */
    mergesCopies?: boolean;
    /** It runs a command with `/bin/sh`, which need not be bash. */
    usesPlainShell?: boolean;
    /** It also starts a script that is not executable. */
    ignoresMode?: boolean;
}
/** One coding agent, as its description in `src/adapters` gives it. */
export interface Agent extends AgentFacts {
    /** The file, or the folder, where our hooks go. */
    configFile: string;
    config: AgentConfig;
}
/** Claude Code's event at the same moment as one of the agent's, under whichever of its names. */
export declare const momentOf: (agent: AgentFacts, nativeEvent: string) => AgentEvent | null;
/** Whether the agent raises an event of this name. */
export declare const knowsEvent: (agent: AgentFacts, nativeEvent: string) => boolean;
