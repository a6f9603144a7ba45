import { type AdapterRegistry } from '../adapters/registry';
/** An `import` of the library reads every export, so this stands in for the agents until one of them is needed. */
export declare const registry: AdapterRegistry;
