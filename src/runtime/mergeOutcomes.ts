import type { Verdict } from '../domain/BrainWire';
import type { AgentEvent } from '../domain/events';
import type { Firing, HookOutcome } from './Firing';

/** each text once, as a patch asks the same hook about many files */
export const joinTexts = (texts: (string | null | undefined)[], separator = '\n\n'): string | null =>
  [...new Set(texts.filter(Boolean))].join(separator) || null;

/** any block wins, and contexts join in order; a block that the agent cannot honour is said aloud */
export const mergeOutcomes = (input: {
  firing: Pick<Firing, 'adapter' | 'settings'>;
  event: AgentEvent;
  outcomes: HookOutcome[];
}): Verdict => {
  const { event, outcomes } = input;
  const { name, capabilities } = input.firing.adapter;
  const isBlockable = capabilities.blockableEvents.includes(event);

  const failures = outcomes.flatMap(({ failure }) => failure ?? []);
  // at `Stop` a block means more work, which a failure is no reason for
  const failsClosed =
    failures.length > 0 && isBlockable && event !== 'Stop' && input.firing.settings().failMode === 'closed';
  const isHalted = event === 'Stop' && outcomes.some(({ halts }) => halts);
  const block = joinTexts([
    ...(isHalted ? [] : outcomes.map((outcome) => outcome.block)),
    ...(failsClosed
      ? failures.map((failure) => `rhachet-hooks: ${failure} (failMode is "closed", so a failure blocks)`)
      : []),
  ]);
  // the tool has run, and its hook's objection is for the model to read
  const isFeedback = event === 'PostToolUse';
  const warnings = [
    ...(failsClosed ? [] : failures),
    ...outcomes.map(({ warning }) => warning),
    block && !isBlockable && !isFeedback
      ? `${name} cannot be held at ${event}, though a hook asked for it: ${block}`
      : null,
  ];
  const warning = joinTexts(
    warnings.map((text) => text && `rhachet-hooks: ${text}`),
    '\n',
  );
  return {
    block: isBlockable ? block : null,
    // a headless agent shows a warning to no one, so the model gets it too, and can pass it on
    context: joinTexts([isFeedback ? block : null, ...outcomes.map(({ context }) => context), warning]),
    warning: joinTexts([warning, ...outcomes.map(({ message }) => message)], '\n'),
  };
};
