import { AgentHookRunner } from '../builtins/auditor/AgentHookRunner';
import type { HookDefinition } from '../domain/HookDefinition';
import type { Settings } from '../domain/Settings';
/** The guards and the log of shell commands, for a config file to list. */
export declare const builtinHooks: HookDefinition[];
/** Gives a runner with the sinks that the project's `audit` setting and the environment ask for. */
export declare const buildDefaultHookRunner: (input?: {
    cwd?: string;
    settings?: Settings;
    timeoutMs?: number;
}) => Promise<AgentHookRunner>;
