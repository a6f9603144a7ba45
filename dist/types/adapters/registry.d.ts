import type { Agent, BrainSpecifier } from '../domain/Agent';
import { InputError, type Location } from '../domain/errors';
/** Roles' commands are written for Claude Code, and its settings hold them as they are. */
export declare const claudeCode: Agent;
export interface AdapterRegistry {
    /** Adds an agent, or replaces the one with its id. */
    register(agent: Agent): void;
    /** Finds an agent by id or alias, in any letter case. */
    get(name: BrainSpecifier): Agent | null;
    list(): Agent[];
}
export declare const registry: AdapterRegistry;
export declare const unknownAgent: (name: string, where?: Location) => InputError;
/** Finds the agent for a name that a user typed, or throws an error that lists the known ones. */
export declare const findAgent: (name: string) => Agent;
