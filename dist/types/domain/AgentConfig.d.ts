import type { DeclaredCommand, HooksByAuthor } from './DeclaredRole';
import type { AgentEvent } from './events';
import type { JsonDocument, JsonSyntax } from './JsonDocument';
import type { PlanPart } from './Plan';
/** The files that adapters ask for are read beforehand, so that planning is pure. */
export interface ConfigFiles {
    /** Gives null for an absent file, and throws the error of one that could not be read. */
    text(path: string): string | null;
    /** Parses a JSON file, once for all who ask. An absent file is an empty object. */
    document(path: string, syntax?: JsonSyntax): JsonDocument;
    has(path: string): boolean;
    /** Gives null for an absent folder. */
    names(folder: string): string[] | null;
}
/** Some agents also run Claude Code's settings. This says how to make one skip an entry there. */
export interface SettingsReader {
    id: string;
    /** The agent sets this variable for hooks, and a prefix of the command tests it. */
    variable: string;
    /** An entry needs these keys beside that prefix. `otherwise` says what happens without them. */
    besidePrefix?: {
        keys: Record<string, string>;
        otherwise: string;
    };
    /** These keys make the agent skip an entry, even one that can take no prefix. */
    insteadOfPrefix?: Record<string, string>;
}
/** Describes what one agent's config should hold. */
export interface WantedConfig {
    hooks: HooksByAuthor;
    /** These events need an entry that calls the runtime. */
    runtimeEvents: AgentEvent[];
    /** Where the hooks of such an event want only some tools, this has Claude Code's names for those tools. */
    runtimeTools?: Partial<Record<AgentEvent, string[]>>;
    /** No hook at these events judges anything, so their entries do not follow `failMode`. */
    openEvents?: AgentEvent[];
    /** This path leads from the repository's top to the project. It is empty, or ends in a slash. */
    projectPath: string;
    /** It is in seconds, and longer than any hook's own timeout, which the runtime enforces. */
    runtimeTimeout: number;
    /** Where the runtime is another build's: the calls that the hooks in its lock file need. Its entries keep their wording. */
    lockedCalls?: Pick<WantedConfig, 'runtimeEvents' | 'runtimeTools' | 'openEvents' | 'runtimeTimeout'>;
    /** The project keeps a release of an earlier format, so it is not asked for what only later ones write. */
    isOlderFormat?: boolean;
    /** An entry for which this holds is neither changed nor added. */
    isFrozen(entry: {
        author: string;
        command?: string;
    }): boolean;
    /** These bound agents also read this config, and must skip our entries in it. */
    skippedBy: SettingsReader[];
    failMode?: 'open' | 'closed';
    /** The agent is detected only by its file, so even an emptied file must stay. */
    isKnownByFile: boolean;
}
export interface OpenedConfig {
    /** Gives the roles' commands that stand in the config itself, by author. */
    readHooks(): HooksByAuthor;
    owners: string[];
    /** Lists the entries that may have lost their tag. */
    untagged?: DeclaredCommand[];
    /** Gives the permission rules by which the agent itself denies a tool. */
    denyRules?: string[];
    plan(wanted: WantedConfig): PlanPart;
}
/** Describes how an agent keeps its hooks in a repository. */
export interface AgentConfig {
    /** Says where hooks go, if not into the first of the files. */
    home?: string;
    /** These files are read. */
    files: string[];
    /** These folders are listed, and the files in them whose names match are read. */
    folders?: {
        path: string;
        reads?: RegExp;
    }[];
    isDetected(files: ConfigFiles): boolean;
    open(files: ConfigFiles): OpenedConfig;
}
