import type { AdapterRegistry } from '../adapters/registry';
/** on first use, since a config file imports the library on every tool call, and needs no adapter */
export declare const loadAdapters: () => typeof import('../adapters/registry');
export declare const registry: AdapterRegistry;
