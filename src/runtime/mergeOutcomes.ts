import type { AgentCall, Verdict } from '../domain/AgentCall';
import type { AgentWire } from '../domain/AgentWire';
import { failureBlocks } from '../domain/AgentWire';
import { type AgentEvent, EVENTS } from '../domain/events';
import type { Firing, HookOutcome } from './Firing';

/** Each text appears once, as a patch asks the same hook about many files. */
export const joinTexts = (texts: (string | null | undefined)[], separator = '\n\n'): string | null =>
  [...new Set(texts.filter(Boolean))].join(separator) || null;

const canRewrite = (agent: AgentWire, call: AgentCall | undefined): boolean =>
  Boolean(call?.asNativeInput && agent.answers.includes('rewrite'));

/**
 * Gives the call as it will really run. Rewrites merge key by key, and where two change one key, the later one
 * wins.
 */
export const applyRewrites = (agent: AgentWire, call: AgentCall, outcomes: HookOutcome[]): AgentCall => {
  const rewrites = outcomes.flatMap((outcome) => (outcome.call === call && outcome.rewrite) || []);
  if (rewrites.length === 0 || !canRewrite(agent, call)) return call;
  return {
    ...call,
    payload: { ...call.payload, tool_input: Object.assign({}, call.payload.tool_input, ...rewrites) },
  };
};

const mergeRewrites = (
  agent: AgentWire,
  outcomes: HookOutcome[],
): { input?: Verdict['input']; warnings: string[] } => {
  const rewriters = outcomes.filter(({ rewrite }) => rewrite);
  const call = rewriters[0]?.call;
  if (!call) return { warnings: [] };
  if (!canRewrite(agent, call))
    return {
      warnings: rewriters.map(
        ({ name }) =>
          `the hook \`${name}\` rewrote this call, which ${agent.name} cannot apply, so it runs unchanged`,
      ),
    };
  const merged = applyRewrites(agent, call, outcomes).payload.tool_input ?? {};
  // A handler sees the earlier rewrites and builds on them. Commands run side by side, so one can undo another's.
  const commands = rewriters.filter(({ isCommand }) => isCommand);
  const lost = commands.filter(({ rewrite = {} }, index) =>
    commands
      .slice(index + 1)
      .some((later) =>
        Object.keys(rewrite).some(
          (key) => key in (later.rewrite ?? {}) && later.rewrite?.[key] !== rewrite[key],
        ),
      ),
  );
  return {
    input: call.asNativeInput?.(merged),
    warnings: lost.map(({ name }) => `a later hook's rewrite replaced that of \`${name}\``),
  };
};

/** Warns where a command gave context that has no way to the model. */
export const warnOfLostContext = ({ agent }: Firing, event: AgentEvent, outcomes: HookOutcome[]): void => {
  if (agent.events[event]?.context || agent.events[event]?.late) return;
  for (const outcome of outcomes.filter(({ isCommand, context }) => isCommand && context))
    outcome.warning ??= `the hook \`${outcome.name}\` gave context, which ${agent.name} does not take at ${event}`;
};

const refuseUnasked = (agent: AgentWire, question: string): string =>
  `${question}\n${agent.name} cannot ask for approval here, and a yes in the chat changes nothing: the user must run it themselves.`;

/** A block wins over a question, and a question over an approval. What the agent cannot honour is said aloud. */
export const mergeOutcomes = (input: {
  firing: Pick<Firing, 'agent' | 'settings'>;
  event: AgentEvent;
  calls: AgentCall[];
  outcomes: HookOutcome[];
}): Verdict => {
  const { event, calls, outcomes } = input;
  const { agent, settings } = input.firing;
  const { blocks } = EVENTS[event];
  const isBlockable = agent.events[event]?.blocks;
  const failsClosed = ({ onFailure }: HookOutcome): boolean =>
    failureBlocks(agent, event, { failMode: settings.failMode, onFailure });
  const isHalted = blocks === 'ending' && outcomes.some(({ halts }) => halts);
  const question = joinTexts(outcomes.map(({ ask }) => ask));
  const canAsk = event === 'PermissionRequest' || (event === 'PreToolUse' && agent.answers.includes('ask'));
  const block =
    joinTexts([
      ...(isHalted ? [] : outcomes.map((outcome) => outcome.block)),
      ...outcomes
        .filter((outcome) => outcome.failure && failsClosed(outcome))
        .map(
          ({ failure, onFailure }) =>
            `rhachet-hooks: ${failure} (${onFailure ? 'its onFailure is "block"' : 'failMode is "closed"'}, so a failure blocks)`,
        ),
    ]) ?? (question && !canAsk ? refuseUnasked(agent, question) : null);

  // The tool has run, and its hook's objection is for the model to read.
  const isFeedback = event === 'PostToolUse' || event === 'PostToolUseFailure';
  const rewrites = block ? { warnings: [] } : mergeRewrites(agent, outcomes);
  const fresh = outcomes.filter(({ isRepeat }) => !isRepeat);
  const warning = joinTexts(
    [
      ...fresh.map((outcome) => (failsClosed(outcome) ? null : outcome.failure)),
      ...fresh.map(({ warning }) => warning),
      ...rewrites.warnings,
      block && !isBlockable && !isFeedback
        ? `a hook refused, which ${agent.name} ignores at ${event}: ${block}`
        : null,
    ].map((text) => text && `rhachet-hooks: ${text}`),
    '\n',
  );
  // The approval of one file does not cover the rest of a patch, and that of a rewritten call does not cover the
  // original.
  const isAllowed =
    (Boolean(rewrites.input) || !outcomes.some(({ rewrite }) => rewrite)) &&
    calls.length > 0 &&
    calls.every((call) => outcomes.some((outcome) => outcome.call === call && outcome.allow));
  const canAllow = event === 'PermissionRequest' || agent.answers.includes('allow');
  return {
    block: isBlockable ? block : null,
    // A headless agent shows a warning to no one, so the model gets it too, and can pass it on.
    context: joinTexts([isFeedback ? block : null, ...outcomes.map(({ context }) => context), warning]),
    warning: joinTexts([warning, ...outcomes.map(({ message }) => message)], '\n'),
    ...(!block && question && { ask: question }),
    ...(!block && !question && isAllowed && canAllow && { allow: true }),
    ...(rewrites.input && { input: rewrites.input }),
  };
};
