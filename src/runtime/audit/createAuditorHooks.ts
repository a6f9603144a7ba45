import type { HookDefinition } from '../../domain/HookDefinition';
import type { Settings } from '../../domain/Settings';
import { observe } from './observe';

// ahead of every other hook, so that one which ends the chain cannot hide an event from the trail
const priority = 0;

/** the built-in role `auditor`: one record for each turn that changed files, ran commands or was blocked */
export const createAuditorHooks = ({ settings }: { settings: Settings }): HookDefinition[] => {
  if (settings.audit === false) return [];
  const onBoundary = observe(async (ctx) =>
    (await import('./turn/auditBoundary')).auditBoundary(ctx, settings),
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
