import type { HookDefinition } from '../../domain/HookDefinition';
import { observe } from './observe';

export const auditShell: HookDefinition<'shell:after'> = {
  id: 'audit-shell',
  name: 'Audit shell commands',
  description: "Writes each command, with its exit code and duration, to the repository's local audit trail.",
  events: ['shell:after'],
  phase: 'after',
  priority: 100,
  handler: observe(async (ctx) => (await import('./recordCommand')).recordCommand(ctx)),
};
