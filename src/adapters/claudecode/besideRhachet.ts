import { isPackageAuthor } from '../../domain/author';
import { type DeclaredCommand, variantOf } from '../../domain/DeclaredRole';
import { slotOf } from '../../domain/events';
import { normalizeMatcher } from '../../domain/matcher';
import { errorAt } from '../../support/JsonDocument';
import type { ClaimedEntry, HookTable, TableDialect, WantedEntry } from '../table/HookTable';

// rhachet writes the same file, and its pass followed by ours must leave the committed bytes.

/** One of rhachet's adapters keeps the author in the matcher. */
export const AUTHOR_IN_MATCHER = /^# author=(\S+)/;

const placeInRhachet = ({ event, matcher }: WantedEntry): [event: string, matcher: string] => {
  if (event === 'PreCompact' && matcher === '*') return ['SessionStart', 'PreCompact'];
  if (event === 'SessionStart' && matcher === 'compact') return ['SessionStart', 'PostCompact'];
  return [event === 'PostToolUse' ? 'PreToolUse' : event, matcher];
};

export const RHACHET_DIALECT: TableDialect = {
  writesStar: true,

  // A user may well run one script before and after a tool, so all else must be as rhachet writes it.
  isMisplacedCopy: ({ found, wanted }) => {
    const [event, matcher] = placeInRhachet(wanted);
    const isAsWritten = !found.variant && found.value.timeout === wanted.value.timeout;
    return (
      isPackageAuthor(wanted.author) && found.event === event && found.matcher === matcher && isAsWritten
    );
  },

  // rhachet moves this group's hooks to a new group at the end. If ours is last too, moving them back restores the file.
  goesLast: ({ event, matcher }) => event === 'SessionStart' && matcher === 'compact',

  // rhachet takes a prefixed command for another, and writes them all anew in an order of its own.
  // If they take their declared order whenever they gain the prefix, that restores the file.
  isAddedAgain: ({ found, wanted }) =>
    isPackageAuthor(wanted.author) &&
    found.value.command === wanted.command &&
    wanted.value.command !== wanted.command,
};

/** rhachet may give a hook another event, drop its options, or write its timeout in whole seconds or in milliseconds. */
export const isRewriteOfRhachet = ({
  entry,
  declared,
}: {
  entry: DeclaredCommand;
  declared: DeclaredCommand[];
}): boolean => {
  const { event, matcher } = slotOf(entry);
  if (event === 'PostCompact' || AUTHOR_IN_MATCHER.test(matcher)) return true;
  return declared.some(
    ({ timeout, ...hook }) =>
      !variantOf(entry) &&
      normalizeMatcher(slotOf(hook).matcher) === matcher &&
      (timeout ? [timeout, Math.round(timeout), Math.ceil(timeout), timeout * 1000] : [undefined]).includes(
        entry.timeout as never,
      ),
  );
};

const EVENTS_OF_RHACHET = /^(SessionStart|UserPromptSubmit|(Pre|Post)ToolUse|(Pre|Post)Compact|Stop)$/;

/**
 * .what = leaves out the entries that a role's own init script put under an event which rhachet cannot declare
 * .why = they carry the role's tag and run a script through rhachet's links, but no declaration stands behind them.
 *        Once the role declares such events itself, or is gone, they are judged like any other.
 */
export const withoutSelfInstalled = (input: {
  found: ClaimedEntry[];
  wanted: WantedEntry[];
  isActive: (author: string) => boolean;
}): ClaimedEntry[] =>
  input.found.filter(({ author, event, command }) => {
    if (EVENTS_OF_RHACHET.test(event) || !author || !isPackageAuthor(author)) return true;
    if (!command.includes('.agent/repo=') || !input.isActive(author)) return true;
    return input.wanted.some((entry) => entry.author === author && !EVENTS_OF_RHACHET.test(entry.event));
  });

/**
 * rhachet can run its roles' hooks from a manifest of its own, behind one entry for each event. Ours would then
 * fire twice.
 */
export const refuseDispatcher = ({ table, wanted }: { table: HookTable; wanted: WantedEntry[] }): void => {
  const dispatcher = table.entries.find(({ value }) => value.author === 'rhachet/hooks.dispatch');
  if (dispatcher && wanted.some(({ author }) => isPackageAuthor(author)))
    throw errorAt({
      document: table.document,
      path: dispatcher.path,
      problem:
        "is rhachet's dispatcher, which runs the roles' hooks itself, so with entries of ours each would fire twice",
      fix: 'remove the dispatcher\'s entries, or leave claudecode out of the "brains" setting',
    });
};
