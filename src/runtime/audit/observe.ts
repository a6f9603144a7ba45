import { messageOf } from '../../domain/errors';
import type { HookContext, HookHandler } from '../../domain/HookDefinition';
import type { HookEventType } from '../../domain/HookEvent';

/** a handler that warns instead of throwing: under `failMode: closed`, a full disk would else block the agent */
export const observe =
  <T extends HookEventType>(record: (ctx: HookContext<T>) => Promise<void>): HookHandler<T> =>
  async (ctx, next) => {
    try {
      await record(ctx);
    } catch (error) {
      ctx.results.push({ warning: `the audit trail missed this event: ${messageOf(error)}` });
    }
    await next();
  };
