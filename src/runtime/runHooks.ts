import type { AgentCall } from '../domain/BrainWire';
import {
  type DeclaredCommand,
  isCommand,
  isHandler,
  isMeantFor,
  timeoutOf,
  variantOf,
} from '../domain/DeclaredRole';
import { EVENTS, slotOf } from '../domain/events';
import { isMatch } from '../domain/matcher';
import type { Firing, HookOutcome } from './Firing';
import { eventTypesOf } from './handlers/eventTypesOf';

export type MatchedCommand = DeclaredCommand & { author: string };

/** as in Claude Code, a command that several roles declare runs once; it gets the longest of their timeouts */
const matchCommands = ({ hooks, adapter }: Firing, { payload }: AgentCall): MatchedCommand[] => {
  const name = String(payload[EVENTS[payload.hook_event_name].matchedOn ?? ''] ?? '');
  const matched = new Map<string, MatchedCommand>();
  const verdicts = new Map<string, boolean>();
  for (const [author, list] of Object.entries(hooks))
    for (const hook of list.filter(isCommand)) {
      const { event, matcher } = slotOf(hook);
      if (event !== payload.hook_event_name || !isMeantFor(hook, adapter)) continue;
      if (!verdicts.has(matcher)) verdicts.set(matcher, isMatch({ matcher, name }));
      if (!verdicts.get(matcher)) continue;
      const key = hook.command + variantOf(hook);
      const twin = matched.get(key);
      if (!twin || timeoutOf(hook) > timeoutOf(twin)) matched.set(key, { ...hook, author });
    }
  return [...matched.values()];
};

const matchHandlerAuthors = ({ hooks }: Firing, calls: AgentCall[]): string[] => {
  const types = calls.flatMap(eventTypesOf);
  return Object.keys(hooks).filter((author) =>
    hooks[author]?.some((hook) => isHandler(hook) && hook.events.some((type) => types.includes(type))),
  );
};

/** runs the commands and handlers that match; the code for either loads only if one does */
export const runHooks = async (input: {
  firing: Firing;
  calls: AgentCall[];
  withCommands: boolean;
}): Promise<HookOutcome[]> => {
  const { firing, calls } = input;
  const jobs = (input.withCommands ? calls : []).map((call) => ({
    call,
    commands: matchCommands(firing, call),
  }));
  const authors = matchHandlerAuthors(firing, calls);
  const [ofCommands, ofHandlers] = await Promise.all([
    jobs.some(({ commands }) => commands.length > 0)
      ? import('./commands/runCommands').then(({ runCommands }) => runCommands({ firing, jobs }))
      : [],
    authors.length > 0
      ? import('./handlers/runHandlers').then(({ runHandlers }) => runHandlers({ firing, calls, authors }))
      : [],
  ]);
  return [...ofHandlers, ...ofCommands];
};
