import type { AgentCall } from '../domain/BrainWire';
import { type DeclaredCommand, isCommand, isHandler } from '../domain/DeclaredRole';
import { slotOf } from '../domain/events';
import { isMatch } from '../domain/matcher';
import type { Firing, HookOutcome } from './Firing';
import { eventTypesOf } from './handlers/eventTypesOf';

export type MatchedCommand = DeclaredCommand & { author: string };

/** as in Claude Code, a command that several roles declare runs once; it gets the longest of their timeouts */
const matchCommands = ({ hooks }: Firing, { payload }: AgentCall): MatchedCommand[] => {
  const name = payload.tool_name ?? payload.source ?? '';
  const matched = new Map<string, MatchedCommand>();
  const verdicts = new Map<string, boolean>();
  for (const [author, list] of Object.entries(hooks))
    for (const hook of list.filter(isCommand)) {
      const { event, matcher } = slotOf(hook);
      if (event !== payload.hook_event_name) continue;
      if (!verdicts.has(matcher)) verdicts.set(matcher, isMatch({ matcher, name }));
      if (!verdicts.get(matcher)) continue;
      if (hook.timeout > (matched.get(hook.command)?.timeout ?? 0))
        matched.set(hook.command, { ...hook, author });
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
