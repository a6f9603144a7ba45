import type { HookContext, HookDefinition, HookResult } from '../../domain/HookDefinition';
import type { HookEventType } from '../../domain/HookEvent';
import { joinPath } from '../../support/realPath';
import { type AllowList, matchesEntry } from './allowList';
import { isRoutineCommand } from './routine';

/** This is what a guard has found. */
export interface Finding extends HookResult {
  /** Not even a person can allow the call. */
  isFinal?: true;
}

type Judged<T extends HookEventType> = Exclude<T, 'mcp:before'>;

/** A judge never sees an MCP call, but only the commands and file operations that it stands for. */
type Judge<T extends HookEventType> = (
  ctx: HookContext<NoInfer<Judged<T>>>,
  /** A person has allowed these commands for themselves. */
  allowed: string[],
) => Promise<Finding | undefined>;

const isRoutine = ({ event, cwd, state }: HookContext): boolean => {
  if (event.type !== 'shell:before') return false;
  const key = `rhachet-hooks:routine:${event.command}`;
  if (!state.has(key)) state.set(key, isRoutineCommand(event.command, joinPath(cwd, event.cwd)));
  return state.get(key) === true;
};

const isRefusal = (result: HookResult | undefined): boolean => Boolean(result?.blocked && !result.ask);

/** .what = Defines a hook that reports what `judge` finds, unless a person has allowed the call. */
export const defineGuard = <T extends HookEventType>(
  about: Pick<HookDefinition<T>, 'id' | 'name' | 'description' | 'events' | 'priority'>,
  judge: Judge<T>,
  /** The guard goes by this list of commands, where a team may also name MCP tools. */
  allowCommands?: AllowList,
): HookDefinition<T> => {
  const judgeCall = async (ctx: HookContext, allowed: string[]): Promise<Finding | undefined> => {
    const { event } = ctx;
    if (event.type !== 'mcp:before')
      return isRoutine(ctx) ? undefined : judge(ctx as Parameters<Judge<T>>[0], allowed);
    const tool = `mcp__${event.server ?? ''}__${event.method}`;
    if (allowCommands && [...allowCommands, ...allowed].some((entry) => matchesEntry(entry, tool)))
      return undefined;
    const findings: Finding[] = [];
    for (const standIn of (await import('./mcp/standInsOf')).standInsOf(event, ctx.cwd)) {
      const isWanted = about.events.includes(standIn.type as T);
      const finding = isWanted && (await judgeCall({ ...ctx, event: standIn }, allowed));
      if (finding) findings.push(finding);
    }
    return findings.find(isRefusal) ?? findings.find(({ blocked }) => blocked) ?? findings[0];
  };

  return {
    ...about,
    phase: 'before',
    handler: async (ctx, next) => {
      const finding = await judgeCall(ctx, []);
      if (!finding?.blocked) {
        await next();
        if (finding) ctx.results.push(finding);
        return;
      }
      const { describeStop, findException, useUp } = await import('./allow/exceptions');
      const passesWith = async (allowed: string[]): Promise<boolean> =>
        allowCommands !== undefined && !(await judgeCall(ctx, allowed))?.blocked;
      const exception = finding.isFinal ? undefined : await findException(ctx, passesWith);
      // The call may yet run, so the later guards and the rescue come first.
      if (exception || finding.ask) await next();
      if (ctx.results.some(isRefusal) || (exception && useUp(exception, ctx))) return;
      ctx.results.push(describeStop(finding, ctx));
    },
  };
};
