import type { Settings } from '../../domain/Settings';
import { AgentHookRunner } from './AgentHookRunner';
/** a runner with the sinks that the project's `audit` setting and the environment ask for */
export declare const buildDefaultHookRunner: (input?: {
    cwd?: string;
    settings?: Settings;
    timeoutMs?: number;
}) => Promise<AgentHookRunner>;
