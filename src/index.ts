// a config file imports this on every tool call: anything heavy belongs behind a dynamic import

export { type AdapterRegistry, registry } from './adapters/registry';
export type { AgentEvent } from './domain/AgentEvent';
export type { BrainAdapter, BrainCapabilities, BrainSpecifier } from './domain/BrainAdapter';
export type { BrainConfig, ConfigFiles, OpenedConfig, WantedConfig } from './domain/BrainConfig';
export { BrainHook } from './domain/BrainHook';
export type { BrainHookEvent } from './domain/BrainHookEvent';
export { BrainHookFilter } from './domain/BrainHookFilter';
export type { BrainHooksAdapter, BrainHooksDao, BrainHookUnique } from './domain/BrainHooksAdapter';
export type { AgentCall, BrainWire, ClaudePayload, Reply, Verdict } from './domain/BrainWire';
export { type DoubtError, isDoubtError } from './domain/errors';
export type { Finding, FindingKind, Notice } from './domain/Finding';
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
export type { IsoDuration } from './domain/IsoDuration';
export type { Plan, PlannedRole } from './domain/Plan';
export type { Role, RoleRegistry } from './domain/Role';
export { RoleHookOnBrain, RoleHooks, RoleHooksOnBrain, RoleHooksOnDispatch } from './domain/RoleHooks';
export type { FileChange } from './domain/Snapshot';
export type { SyncOptions } from './domain/SyncOptions';
export { getBrainHooks, syncRoleHooksIntoBrainRepl } from './hooks-sync/library/getBrainHooks';
export * from './hooks-sync/library/projectApi';
export { findConfigFile } from './roles/code/findConfigFile';
export { loadConfig } from './roles/code/loadConfig';
export { AgentHookRunner } from './runtime/audit/AgentHookRunner';
export * from './runtime/audit/AgentRunContext';
export type { AuditSink, StepReport } from './runtime/audit/AuditSink';
// the second names are those of @premierstudio/ai-hooks, whose configs move over by changing their import
export { auditShell, auditShell as auditShellCommands } from './runtime/audit/auditShell';
export { buildDefaultHookRunner } from './runtime/audit/buildDefaultHookRunner';
export { builtinHooks } from './runtime/builtinHooks';
export { defineConfig } from './runtime/engine/defineConfig';
export * from './runtime/engine/eventTypes';
export { executeChain } from './runtime/engine/executeChain';
export { HookEngine } from './runtime/engine/HookEngine';
export { HookTimeoutError } from './runtime/engine/HookTimeoutError';
export { type HookBuilder, hook } from './runtime/engine/hook';
export {
  blockDangerousCommands,
  createDangerousCommandsGuard,
} from './runtime/guards/blockDangerousCommands';
export { createGuards } from './runtime/guards/createGuards';
export {
  createSensitiveFilesGuard,
  protectSensitiveFiles,
  protectSensitiveFiles as protectGitignored,
} from './runtime/guards/protectSensitiveFiles';
export { createSecretsGuard, scanSecrets } from './runtime/guards/scanSecrets';
