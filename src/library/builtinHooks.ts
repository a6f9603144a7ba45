import { AgentHookRunner } from '../builtins/auditor/AgentHookRunner';
import { auditShell } from '../builtins/auditor/auditorHooks';
import { createGuards } from '../builtins/guard/guards';
import type { HookDefinition } from '../domain/HookDefinition';
import type { Settings } from '../domain/Settings';

/** The guards and the log of shell commands, for a config file to list. */
export const builtinHooks: HookDefinition[] = [...createGuards({}), auditShell];

/** Gives a runner with the sinks that the project's `audit` setting and the environment ask for. */
export const buildDefaultHookRunner = async (
  input: { cwd?: string; settings?: Settings; timeoutMs?: number } = {},
): Promise<AgentHookRunner> => {
  // This loads late, because every config file imports the library in every hook call.
  const { chooseSinks, findAuditProject } = await import('./auditProject');
  return new AgentHookRunner({
    sinks: chooseSinks(await findAuditProject(input)),
    timeoutMs: input.timeoutMs,
  });
};
