import type { HooksConfig } from '../../domain/HookDefinition';
/** gives a config file's default export its type */
export declare const defineConfig: (config: HooksConfig) => HooksConfig;
