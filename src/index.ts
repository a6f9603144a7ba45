// a config file imports this on every tool call: anything heavy belongs behind a dynamic import
export type {
  EngineSettings,
  FlatConfig,
  HookContext,
  HookDefinition,
  HookHandler,
  HookResult,
  HooksConfig,
  ToolInfo,
} from './domain/HookDefinition';
export type { HookEvent, HookEventMetadata, HookEventOf, HookEventType, HookPhase } from './domain/HookEvent';
export { findConfigFile } from './roles/code/findConfigFile';
export { loadConfig } from './roles/code/loadConfig';
export { defineConfig } from './runtime/engine/defineConfig';
export * from './runtime/engine/eventTypes';
export { executeChain } from './runtime/engine/executeChain';
export { HookEngine } from './runtime/engine/HookEngine';
export { HookTimeoutError } from './runtime/engine/HookTimeoutError';
export { type HookBuilder, hook } from './runtime/engine/hook';
