import type { BrainAdapter, BrainSpecifier } from '../domain/BrainAdapter';
export interface AdapterRegistry {
    /** adds an adapter, or replaces the one with its id */
    register(adapter: BrainAdapter): void;
    /** by id or alias, in any letter case */
    get(brain: BrainSpecifier): BrainAdapter | null;
    list(): BrainAdapter[];
}
export declare const registry: AdapterRegistry;
