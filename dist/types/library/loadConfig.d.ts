import type { FlatConfig } from '../domain/HookDefinition';
/**
 * .what = The config of the folder `from`, or else of the project around it, with `extends` flattened.
 * .why = ai-hooks spells the same call as `(path, cwd)`.
 */
export declare const loadConfig: (input?: {
    from?: string;
} | string, cwd?: string) => Promise<FlatConfig>;
