import { messageOf } from '../../domain/errors';
import type { HookContext, HookDefinition, HookHandler } from '../../domain/HookDefinition';
import type { HookEvent, HookEventType } from '../../domain/HookEvent';
import { type AuditProject, logDebug } from './AuditProject';

/** The handler warns instead of throwing, since under `failMode: closed` a full disk would block the agent. */
const observe =
  <T extends HookEventType>(record: (ctx: HookContext<T>) => Promise<void>): HookHandler<T> =>
  async (ctx, next) => {
    try {
      await record(ctx);
    } catch (error) {
      ctx.results.push({ warning: `the audit trail missed this event: ${messageOf(error)}` });
    }
    await next();
  };

/** A config file can use this to log commands without the role `auditor`. */
export const auditShell: HookDefinition<'shell:after'> = {
  id: 'audit-shell',
  name: 'Audit shell commands',
  description: "Writes each command, with its exit code and duration, to the repository's local audit trail.",
  events: ['shell:after'],
  phase: 'after',
  priority: 100,
  handler: observe(async (ctx) => (await import('./turn/noteWork')).recordCommand(ctx)),
};

// These run before every other hook, so that one which ends the chain cannot hide an event from the trail.
const priority = 0;

/** The built-in role `auditor` keeps one record for each turn that changed files, ran commands or was blocked. */
export const createAuditorHooks = (project: Omit<AuditProject, 'root'>): HookDefinition[] => {
  if (project.settings.audit === false) return [];
  const onBoundary = observe(async (ctx) =>
    (await import('./turn/recordEvent')).recordBoundary(ctx, project),
  );
  return [
    {
      id: 'auditor-turn-start',
      name: 'Audit the start of a turn',
      events: ['session:start', 'prompt:submit'],
      phase: 'before',
      priority,
      handler: onBoundary,
    },
    {
      id: 'auditor-tool',
      name: 'Audit files and commands',
      events: ['tool:after', 'shell:after'],
      phase: 'after',
      priority,
      handler: observe(async (ctx) => (await import('./turn/noteWork')).noteWork(ctx)),
    },
    {
      id: 'auditor-turn-end',
      name: 'Audit the end of a turn',
      events: ['prompt:response', 'session:end'],
      phase: 'after',
      priority,
      handler: onBoundary,
    },
  ];
};

/** Adds a refusal to the turn's record. It never rejects, since the refusal must reach the agent regardless. */
export const noteBlocked = async (input: {
  event: HookEvent;
  reason: string;
  root: string;
}): Promise<void> => {
  try {
    await (await import('./turn/noteWork')).noteRefusal(input);
  } catch (error) {
    logDebug(`the audit trail missed a refusal: ${messageOf(error)}`);
  }
};
