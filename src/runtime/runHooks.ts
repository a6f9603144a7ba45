import { basename } from 'node:path';
import type { AgentCall } from '../domain/AgentCall';
import { RUNTIME_AUTHOR } from '../domain/author';
import {
  type DeclaredCommand,
  isCommand,
  isHandler,
  isMeantFor,
  timeoutOf,
  variantOf,
} from '../domain/DeclaredRole';
import { messageOf } from '../domain/errors';
import { type AgentEvent, EVENTS, slotOf } from '../domain/events';
import { isMatch } from '../domain/matcher';
import type { Firing, HookOutcome } from './Firing';
import { eventTypesOf } from './handlers/eventTypesOf';

export type MatchedCommand = DeclaredCommand & { author: string };

/** As in Claude Code, a command that several roles declare runs once; it gets the longest of their timeouts. */
const matchCommands = ({ hooks, agent }: Firing, { payload }: AgentCall): MatchedCommand[] => {
  const wanted: AgentEvent = payload.hook_event_name;
  const { matchedOn } = EVENTS[wanted];
  const value = String((matchedOn && payload[matchedOn]) ?? '');
  const name = matchedOn === 'file_path' ? basename(value) : value;
  const matched = new Map<string, MatchedCommand>();
  const verdicts = new Map<string, boolean>();
  for (const [author, list] of Object.entries(hooks))
    for (const hook of list) {
      if (!isCommand(hook)) continue;
      const { event, matcher } = slotOf(hook);
      if (event !== wanted) continue;
      if (!verdicts.has(matcher)) verdicts.set(matcher, isMatch({ matcher, name }));
      if (!verdicts.get(matcher) || !isMeantFor(hook, agent)) continue;
      const key = hook.command + variantOf(hook);
      const known = matched.get(key);
      if (!known || timeoutOf(hook) > timeoutOf(known)) matched.set(key, { ...hook, author });
    }
  return [...matched.values()];
};

/** Finds the authors that have a handler for one of the calls. */
export const matchHandlerAuthors = (
  { hooks, agent }: Pick<Firing, 'hooks' | 'agent'>,
  calls: AgentCall[],
): string[] => {
  const types = calls.flatMap(eventTypesOf);
  return Object.keys(hooks).filter((author) =>
    hooks[author]?.some(
      (hook) =>
        isHandler(hook) && isMeantFor(hook, agent) && hook.events.some((type) => types.includes(type)),
    ),
  );
};

/**
 * .what = runs the commands that match, and then the handlers; the code for either loads only if one does
 * .why = in this order, the guards judge a call as the commands have rewritten it
 */
export const runHooks = async (input: {
  firing: Firing;
  calls: AgentCall[];
  withCommands: boolean;
}): Promise<HookOutcome[]> => {
  const { firing, calls } = input;
  const jobs = (input.withCommands ? calls : [])
    .map((call) => ({ call, commands: matchCommands(firing, call) }))
    .filter(({ commands }) => commands.length > 0);
  const earlier =
    jobs.length > 0 ? await (await import('./commands/runCommands')).runCommands({ firing, jobs }) : [];
  const authors = matchHandlerAuthors(firing, calls);
  if (authors.length === 0) return earlier;
  try {
    const { runHandlers } = await import('./handlers/runHandlers');
    return [...earlier, ...(await runHandlers({ firing, calls, authors, earlier }))];
  } catch (error) {
    // What the commands said still holds.
    const failure = `no handler ran (${messageOf(error).split('\n')[0]}): run \`rhachet-hooks sync\``;
    return [...earlier, { author: RUNTIME_AUTHOR, name: 'handlers', failure }];
  }
};
