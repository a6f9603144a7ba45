import { isRoleAuthor, RUNTIME_AUTHOR } from '../../domain/author';
import { variantOf } from '../../domain/DeclaredRole';
import { EVENTS, isAgentEvent } from '../../domain/events';
import { findRuntimeCall } from '../shared/runtimeCommand';
import { alteringGroupKeysOf } from '../table/compareEntry';
import { UNGROUPED } from '../table/editHookTable';
import type { ClaimedEntry, TableEntry } from '../table/HookTable';
import { AUTHOR_IN_MATCHER } from './besideRhachet';
import { withoutPrefix } from './otherReaders';
import { hasMistypedType } from './vetSettings';

const whyDead = ({ event, matcher, group }: TableEntry): string | undefined => {
  if (!group) return UNGROUPED;
  if (matcher[0] === '#' && AUTHOR_IN_MATCHER.test(matcher))
    return 'has its author in its matcher, which Claude Code takes for a pattern of tool names';
  if (event === 'SessionStart' && /^(PostCompact|PreCompact|SessionStart)$/.test(matcher))
    return `never fires: no session starts with the source "${matcher}"`;
  return undefined;
};

/** Claims an entry as ours, or as untagged and so perhaps ours. Gives null for someone else's. */
export const claimEntry = (entry: TableEntry): ClaimedEntry | null => {
  const { event, path, group, value } = entry;
  const isCommand = value.type === 'command' || value.type === undefined || hasMistypedType(value);
  if (!isCommand) return null;
  const command = typeof value.command === 'string' ? withoutPrefix(value.command) : '';
  const call = findRuntimeCall(command);
  const tag = call ? RUNTIME_AUTHOR : (value.author ?? AUTHOR_IN_MATCHER.exec(entry.matcher)?.[1] ?? null);
  if (tag === null ? alteringGroupKeysOf(entry).length > 0 : !isRoleAuthor(tag)) return null;
  if (!isAgentEvent(event)) return null;

  const matcher = EVENTS[event].matchedOn ? entry.matcher : '*';
  const author = tag as string | null;
  return {
    event,
    matcher,
    path,
    group,
    value,
    author,
    command: call ?? command,
    variant: variantOf(value),
    deadBecause: whyDead(entry),
  };
};
