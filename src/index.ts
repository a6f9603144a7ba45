// A config file imports this on every tool call, so anything heavy belongs behind a dynamic import.

export type { AdapterRegistry } from './adapters/registry';
export type { AuditSink, StepReport } from './builtins/auditor/AgentHookRunner';
export { AgentHookRunner } from './builtins/auditor/AgentHookRunner';
export * from './builtins/auditor/AgentRunContext';
// The second names are those of @premierstudio/ai-hooks, whose configs move over by changing their import.
export { auditShell, auditShell as auditShellCommands } from './builtins/auditor/auditorHooks';
export {
  blockDangerousCommands,
  createDangerousCommandsGuard,
  createGuards,
  createRescueGuard,
  createSecretsGuard,
  createSensitiveFilesGuard,
  protectGuards,
  protectSensitiveFiles,
  protectSensitiveFiles as protectGitignored,
  rescueUnsavedWork,
  scanSecrets,
} from './builtins/guard/guards';
export type { Agent, BrainSpecifier } from './domain/Agent';
export type { AgentCall, ClaudePayload, Reply, Verdict } from './domain/AgentCall';
export type { AgentConfig, ConfigFiles, OpenedConfig, WantedConfig } from './domain/AgentConfig';
export type { AgentWire, EventSupport } from './domain/AgentWire';
export type {
  BrainHooksAdapter,
  BrainHooksDao,
  BrainHookUnique,
  Role,
  RoleRegistry,
} from './domain/BrainHook';
export {
  BrainHook,
  BrainHookFilter,
  RoleHookOnBrain,
  RoleHooks,
  RoleHooksOnBrain,
  RoleHooksOnDispatch,
} from './domain/BrainHook';
export type { HookOptions, IsoDuration } from './domain/DeclaredRole';
export { type InputError as DoubtError, isInputError as isDoubtError } from './domain/errors';
export type { AgentEvent, BrainHookEvent } from './domain/events';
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
export type { PlannedRole } from './domain/Plan';
export type { DriftKind as FindingKind, ProblemCode } from './domain/Problem';
export type { HookChange, Review } from './domain/Review';
export type { SyncOptions } from './domain/Settings';
export type { FileChange } from './domain/Snapshot';
export { buildDefaultHookRunner, builtinHooks } from './library/builtinHooks';
export { getBrainHooks, syncRoleHooksIntoBrainRepl } from './library/getBrainHooks';
export { loadConfig } from './library/loadConfig';
export * from './library/projectApi';
export { registry } from './library/registry';
export type {
  BrokenFinding,
  Finding,
  Notice,
  PublicCheckedPlan as CheckedPlan,
  PublicPlan as Plan,
} from './report/json/publicShapes';
export { findConfigFile } from './roles/code/loadConfig';
export * from './runtime/engine/eventTypes';
export { HookEngine } from './runtime/engine/HookEngine';
export { defineConfig, type HookBuilder, hook } from './runtime/engine/hook';
export { executeChain } from './runtime/engine/runChain';
export { HookTimeoutError } from './runtime/engine/runHandler';
