import { messageOf } from '../../domain/errors';
import {
  type EngineSettings,
  type HookContext,
  type HookDefinition,
  type HookResult,
  LOG_LEVELS,
  type LogLevel,
} from '../../domain/HookDefinition';
import { printError } from '../../support/print';
import { asPrintable } from '../../support/text';
import { isBeforeEvent } from './eventTypes';
import { runHandler } from './runHandler';

export type FullSettings = Required<Omit<EngineSettings, 'telemetry'>>;

export const withDefaults = (settings: EngineSettings): FullSettings => ({
  hookTimeout: settings.hookTimeout ?? 5000,
  logLevel: settings.logLevel ?? 'warn',
  failMode: settings.failMode ?? 'open',
  cwd: settings.cwd ?? process.cwd(),
});

/** One hook, on one event. */
export interface Step {
  hook: HookDefinition;
  ctx: HookContext;
  /** The same hook's steps on more specific events. If one of them runs, this one does not. */
  supersededBy?: Step[];
}

const priorityOf = ({ hook }: Step): number => hook.priority ?? 100;

const canBlock = ({ ctx }: Step): boolean => isBeforeEvent(ctx.event);

/** A handler in plain JavaScript can push anything. */
export const isBlock = (result: HookResult | undefined): boolean => Boolean(result?.blocked);

const log = (input: { level: LogLevel; message: string }, settings: FullSettings): void => {
  if (LOG_LEVELS.indexOf(input.level) <= LOG_LEVELS.indexOf(settings.logLevel))
    printError(`rhachet-hooks: ${asPrintable(input.message)}\n`);
};

const reportFailure = ({ step, error }: { step: Step; error: unknown }, settings: FullSettings): void => {
  const message = `the hook "${step.hook.id}" failed on ${step.ctx.event.type}: ${messageOf(error)}`;
  log({ level: 'error', message }, settings);
  step.ctx.results.push(
    settings.failMode === 'closed' && canBlock(step)
      ? { blocked: true, reason: `${message} (failMode is "closed", so a failure blocks)`, error }
      : { warning: message, error },
  );
};

const passesFilter = (step: Step, settings: FullSettings): boolean => {
  try {
    const verdict: unknown = step.hook.filter ? step.hook.filter(step.ctx.event) : true;
    if (!(verdict instanceof Promise)) return Boolean(verdict);
    // An unhandled rejection would end the process.
    verdict.catch(() => undefined);
    throw new Error('a filter cannot be async; decide in the handler');
  } catch (error) {
    reportFailure({ step, error }, settings);
    return false;
  }
};

/**
 * .what = runs the steps as middleware, by priority; their contexts share `results`
 * .why = a hook that does not call `next` ends only its own event's steps, so it cannot switch off another event's guard
 */
export const runChain = async (
  input: { steps: Step[]; results: HookResult[] },
  settings: FullSettings,
): Promise<HookResult[]> => {
  const { results } = input;
  const steps = input.steps
    .filter(({ hook }) => hook.enabled !== false)
    .sort((a, b) => priorityOf(a) - priorityOf(b));
  const isBlockable = input.steps.some(canBlock);
  const ended = new Set<HookContext>();
  const verdicts = new Map<Step, boolean>();

  const applies = (step: Step): boolean => {
    if (!verdicts.has(step))
      verdicts.set(step, !step.supersededBy?.some(applies) && passesFilter(step, settings));
    return verdicts.get(step) === true;
  };

  const runFrom = async (start: number): Promise<void> => {
    for (let index = start; index < steps.length; index++) {
      const step = steps[index] as Step;
      const { hook, ctx } = step;
      // A question ends nothing, as a later hook may still refuse.
      if (isBlockable && results.some((result) => isBlock(result) && !result.ask)) return;
      if (ended.has(ctx) || !applies(step)) continue;
      log({ level: 'debug', message: `running "${hook.id}" on ${ctx.event.type}` }, settings);
      const runRest = (): Promise<void> => runFrom(index + 1);
      const { rest, failure } = await runHandler({ hook, ctx, limit: settings.hookTimeout, runRest });
      // The later hooks are awaited even where the handler did not wait for them.
      await rest;
      if (failure) reportFailure({ step, error: failure.error }, settings);
      if (rest) return;
      if (!failure) ended.add(ctx);
    }
  };

  await runFrom(0);
  if (!isBlockable)
    return results.map((result) => (isBlock(result) ? { ...result, blocked: false } : result));
  const block = results.find(isBlock);
  if (block) log({ level: 'info', message: `blocked: ${block.reason ?? 'no reason given'}` }, settings);
  return [...results];
};

/**
 * .what = runs the hooks on `ctx.event` as middleware, and gives their results; a hook's failure is one of them
 * .why = a number in place of the settings is the time limit, as in ai-hooks
 */
export const executeChain = (
  hooks: readonly HookDefinition[],
  ctx: HookContext,
  settings: EngineSettings | number = {},
): Promise<HookResult[]> =>
  runChain(
    { steps: hooks.map((hook) => ({ hook, ctx })), results: ctx.results },
    withDefaults(typeof settings === 'number' ? { hookTimeout: settings } : settings),
  );
