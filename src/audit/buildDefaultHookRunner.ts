import type { Settings } from '../domain/Settings';
import { AgentHookRunner } from './AgentHookRunner';

/** a runner with the sinks that the project's `audit` setting and the environment ask for */
export const buildDefaultHookRunner = async (
  input: { cwd?: string; settings?: Settings; timeoutMs?: number } = {},
): Promise<AgentHookRunner> => {
  const { findAuditProject } = await import('./findAuditProject');
  const { chooseSinks } = await import('./sinks/chooseSinks');
  return new AgentHookRunner({
    sinks: chooseSinks(await findAuditProject(input)),
    timeoutMs: input.timeoutMs,
  });
};
