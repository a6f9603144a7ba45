import type { FlatConfig } from '../../domain/HookDefinition';
/**
 * .what = the config of the folder `from`, or else of the project around it, with `extends` flattened
 * .why = `(path, cwd)` is how ai-hooks spells the same call
 */
export declare const loadConfig: (input?: {
    from?: string;
} | string, cwd?: string) => Promise<FlatConfig>;
