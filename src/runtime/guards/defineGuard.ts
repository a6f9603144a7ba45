import type { HookContext, HookDefinition } from '../../domain/HookDefinition';
import type { HookEvent, HookEventType } from '../../domain/HookEvent';
import { isRoutineCommand } from './isRoutineCommand';

/** .what = a hook that blocks whenever `judge` gives a reason to */
export const defineGuard = <T extends HookEventType>(
  about: Pick<HookDefinition<T>, 'id' | 'name' | 'description' | 'events' | 'priority'>,
  judge: (ctx: HookContext<T>) => Promise<string | undefined>,
): HookDefinition<T> => ({
  ...about,
  phase: 'before',
  handler: async (ctx, next) => {
    const event: HookEvent = ctx.event;
    const isRoutine = event.type === 'shell:before' && isRoutineCommand(event.command);
    const reason = isRoutine ? undefined : await judge(ctx);
    if (reason) ctx.results.push({ blocked: true, reason });
    else await next();
  },
});
