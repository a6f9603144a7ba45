import { isRoleAuthor, RUNTIME_AUTHOR } from '../../domain/author';
import { variantOf } from '../../domain/DeclaredRole';
import { EVENTS, isAgentEvent } from '../../domain/events';
import { findRuntimeCall } from '../shared/runtimeCommand';
import { UNGROUPED } from '../table/editHookTable';
import type { ClaimedEntry, TableEntry } from '../table/HookTable';
import { hasMistypedType } from './vetSettings';

/**
 * .what = makes a command exit under the other agents that read Claude Code's settings
 * .why = they run it through the runtime too. Claude Code sets CLAUDECODE for its hooks,
 *        so a variable that it merely inherited cannot switch them off.
 */
export const skipPrefixOf = (variables: string[]): string =>
  variables.length === 0
    ? ''
    : `[ -z "$CLAUDECODE" ] && [ -n "${variables.map((name) => `$${name}`).join('')}" ] && exit 0; `;

/**
 * .what = what Copilot runs on Windows in place of the command
 * .why = PowerShell cannot parse the prefix, and Copilot refuses a tool whose hook fails
 */
export const SKIP_IN_POWERSHELL = 'exit 0';

const SKIP_PREFIX = /^\[ -z "\$CLAUDECODE" \] && \[ -n "[$\w]+" \] && exit 0; /;

// one of rhachet's adapters keeps the author in the matcher
const AUTHOR_IN_MATCHER = /^# author=(\S+)/;

const whyDead = ({ event, matcher, group }: TableEntry): string | undefined => {
  if (!group) return UNGROUPED;
  if (matcher[0] === '#' && AUTHOR_IN_MATCHER.test(matcher))
    return 'has its author in its matcher, which Claude Code takes for a pattern of tool names';
  if (event === 'SessionStart' && /^(PostCompact|PreCompact|SessionStart)$/.test(matcher))
    return `never fires: no session starts with the source "${matcher}"`;
  return undefined;
};

/** an entry as ours, as untagged and so perhaps ours, or null as someone else's */
export const claimEntry = (entry: TableEntry): ClaimedEntry | null => {
  const { event, path, group, value } = entry;
  const isCommand = value.type === 'command' || value.type === undefined || hasMistypedType(value);
  if (!isCommand) return null;
  const command = typeof value.command === 'string' ? value.command.replace(SKIP_PREFIX, '') : '';
  const call = findRuntimeCall(command);
  const tag = call ? RUNTIME_AUTHOR : (value.author ?? AUTHOR_IN_MATCHER.exec(entry.matcher)?.[1] ?? null);
  if (tag === null ? group?.value.if : !isRoleAuthor(tag)) return null;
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
    ourKey: value.powershell === SKIP_IN_POWERSHELL ? 'powershell' : undefined,
  };
};
