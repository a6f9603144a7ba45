import type { BrainAdapter, BrainSpecifier } from '../domain/BrainAdapter';
import { InputError, type Location } from '../domain/errors';
export interface AdapterRegistry {
    /** adds an adapter, or replaces the one with its id */
    register(adapter: BrainAdapter): void;
    /** by id or alias, in any letter case */
    get(brain: BrainSpecifier): BrainAdapter | null;
    list(): BrainAdapter[];
}
export declare const registry: AdapterRegistry;
export declare const unknownBrain: (name: string, where?: Location) => InputError;
/** the adapter for a name that a user typed, or an error that lists the known ones */
export declare const findBrain: (name: string) => BrainAdapter;
