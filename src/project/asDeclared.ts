import { withoutPrefix } from '../adapters/claudecode/otherReaders';
import { type DeclaredCommand, ENTRY_OPTIONS, optionsOf } from '../domain/DeclaredRole';
import { AGENT_EVENTS, BOOT_MOMENTS, declarationAt } from '../domain/events';
import { suggest } from '../support/suggest';
import type { Hook } from './Hook';

/** Words a hand-written entry as a role would declare it, or says why no declaration can stand for it. */
export const asDeclared = (hook: Hook): DeclaredCommand | string => {
  const { agent, event, moment, matcher, fields, skippedBecause } = hook;
  const { type = 'command', command, timeout } = fields;
  if (skippedBecause) return `it does not fire now, as it ${skippedBecause}`;
  if (type !== 'command') return `its type is "${type}", and a role declares only commands`;
  if (typeof command !== 'string') return 'it has no "command"';
  if (!moment) return `Claude Code has no event "${event}"${suggest({ word: event, known: AGENT_EVENTS })}`;
  if (moment === 'SessionStart' && BOOT_MOMENTS.has(matcher))
    return `it never fires under the matcher "${matcher}"`;
  // An agent with no fixed unit reads a large number as milliseconds.
  const unit = agent.timeoutUnit ?? (Number(timeout) >= 1000 ? 'milliseconds' : 'seconds');
  const perSecond = unit === 'milliseconds' ? 1000 : 1;
  return {
    ...declarationAt({ event: moment, matcher }),
    command: withoutPrefix(command),
    ...(typeof timeout === 'number' && timeout > 0 && { timeout: timeout / perSecond }),
    ...optionsOf(fields, ENTRY_OPTIONS),
  };
};
