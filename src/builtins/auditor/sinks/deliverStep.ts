import { isInputError, messageOf } from '../../../domain/errors';
import type { AuditSink, StepReport } from '../AgentHookRunner';
import type { AgentRunContext } from '../AgentRunContext';
import { logDebug } from '../AuditProject';
import { parseStep } from '../step/parseStep';
import { MAX_DETAIL_LENGTH, redactStep, summarize } from '../step/redactStep';

// This leaves room inside the engine's 5 seconds for a hook.
const DEFAULT_TIMEOUT_MS = 3000;
// After the abort, a sink has this long to free its lock and to say what delayed it.
const GRACE_MS = 200;

/** Gives null when the sink took the step, and else the reason why it did not. */
const runSink = async (sink: AuditSink, step: AgentRunContext, timeoutMs: number): Promise<string | null> => {
  const controller = new AbortController();
  const overdue = new Error(`it took longer than ${timeoutMs} ms`);
  const timers = [setTimeout(() => controller.abort(overdue), timeoutMs)];
  try {
    await Promise.race([
      sink.afterStep(structuredClone(step), { signal: controller.signal }),
      new Promise((_, reject) => timers.push(setTimeout(reject, timeoutMs + GRACE_MS, overdue))),
    ]);
    return null;
  } catch (error) {
    const fix = isInputError(error) && error.mend ? `; to fix it: ${error.mend}` : '';
    return summarize(`${messageOf(error)}${fix}`, MAX_DETAIL_LENGTH);
  } finally {
    timers.forEach(clearTimeout);
  }
};

export const prepareStep = (step: unknown): Promise<AgentRunContext> => redactStep(parseStep(step));

export const deliverStep = async (input: {
  step: AgentRunContext;
  sinks: AuditSink[];
  timeoutMs?: number;
}): Promise<StepReport> => {
  const { step } = input;
  const outcomes = await Promise.all(
    input.sinks.map(async (sink) => {
      const startedAt = Date.now();
      const message = await runSink(sink, step, input.timeoutMs ?? DEFAULT_TIMEOUT_MS);
      logDebug(
        `audit sink "${sink.name}", ${step.stepId}, ${Date.now() - startedAt} ms: ${message ?? 'delivered'}`,
      );
      return { sink: sink.name, message };
    }),
  );
  return {
    step,
    delivered: outcomes.flatMap(({ sink, message }) => (message === null ? sink : [])),
    failures: outcomes.flatMap(({ sink, message }) => (message === null ? [] : { sink, message })),
  };
};
