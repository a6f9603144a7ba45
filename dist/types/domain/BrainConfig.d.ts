import type { AgentEvent } from './AgentEvent';
import type { DeclaredCommand, HooksByAuthor } from './DeclaredRole';
import type { PlanPart } from './Finding';
/** the files that adapters asked for, read beforehand, so that planning is pure */
export interface ConfigFiles {
    /** null for an absent file; throws the doubt of one that could not be read */
    text(path: string): string | null;
    has(path: string): boolean;
    /** null for an absent folder */
    names(folder: string): string[] | null;
}
/** what one agent's config should hold */
export interface WantedConfig {
    hooks: HooksByAuthor;
    /** the events that need an entry that calls `run` */
    runtimeEvents: AgentEvent[];
    /** seconds; longer than any hook's own, which `run` enforces */
    runtimeTimeout: number;
    /** such an entry stays as it is, or absent */
    isHeld(entry: {
        author: string;
        command?: string;
    }): boolean;
    /** the variables of bound agents that also read this config, and must skip our entries in it */
    yieldsTo: string[];
    /** the brain is known only by its file, so even an emptied file must stay */
    isKnownByFile: boolean;
}
export interface OpenedConfig {
    /** the role commands that stand in the config itself, by their authors */
    readHooks(): HooksByAuthor;
    owners: string[];
    /** the entries that may have lost their tag */
    untagged?: DeclaredCommand[];
    plan(wanted: WantedConfig): PlanPart;
}
/** how an agent keeps its hooks in a repository */
export interface BrainConfig {
    /** where hooks go, if not into the first of the files */
    home?: string;
    /** the files to read */
    files: string[];
    /** the folders to list, each with the names in it to read */
    folders?: {
        path: string;
        reads?: RegExp;
    }[];
    isDetected(files: ConfigFiles): boolean;
    open(files: ConfigFiles): OpenedConfig;
}
