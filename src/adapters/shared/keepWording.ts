import { FAIL_CLOSED } from '../../domain/Lock';
import { isMatch } from '../../domain/matcher';
import type { FoundEntry, WantedEntry } from '../table/HookTable';

const failsClosed = ({ value }: FoundEntry | WantedEntry): boolean =>
  JSON.stringify(value).includes(FAIL_CLOSED);

/** The agent and the event, as in `codex Stop`. */
const argumentsIn = ({ command }: FoundEntry | WantedEntry): string => command.split(' ').slice(-2).join(' ');

/** A new entry takes the command of another in its file, so that the build which wrote that one recognises it. */
const wordLikeOthers = (wanted: WantedEntry, found: FoundEntry[]): WantedEntry => {
  const model = found.find((entry) => failsClosed(entry) === failsClosed(wanted));
  const key = ['command', 'action'].find((key) => key in wanted.value && model?.value[key]);
  if (!model || !key) return wanted;
  const text = JSON.stringify(model.value[key]).replaceAll(argumentsIn(model), argumentsIn(wanted));
  return { ...wanted, value: { ...wanted.value, [key]: JSON.parse(text) } };
};

/**
 * .what = The wanted entries, in the words of the other build whose runtime they call.
 * .why = A project in sync must pass a newer Action, and its own version must accept what that Action writes.
 */
export const keepWording = (input: {
  wanted: WantedEntry[];
  /** What the running build would write for the hooks in the lock file. Only a difference from it is a change. */
  locked: WantedEntry[];
  found: FoundEntry[];
}): WantedEntry[] => {
  const { wanted, locked, found } = input;
  if (wanted.length === 0) return [];
  const twinOf = <T extends FoundEntry | WantedEntry>(entry: FoundEntry | WantedEntry, others: T[]) =>
    others.find(({ event, command }) => event === entry.event && command === entry.command);

  const kept = wanted.map((entry): WantedEntry => {
    const [present, before] = [twinOf(entry, found), twinOf(entry, locked)];
    if (!present) return wordLikeOthers(entry, found);
    const isChanged = (key: string): boolean =>
      JSON.stringify(before?.value[key]) !== JSON.stringify(entry.value[key]) && before !== undefined;
    // A key that no build writes, such as `async`, is left out here, and so it still counts as drift.
    const value = Object.keys(entry.value)
      .filter((key) => key in present.value)
      .map((key) => [key, (key === 'author' || isChanged(key) ? entry : present).value[key]]);
    const tools = entry.matcher.match(/\w+/g) ?? [];
    const stillFires =
      present.matcher === '*' || tools.some((name) => isMatch({ matcher: present.matcher, name }));
    const matcher = before?.matcher === entry.matcher && stillFires ? present.matcher : entry.matcher;
    return { ...entry, matcher, value: Object.fromEntries(value) };
  });
  // The other build may call its runtime at an event where this one would not.
  const itsOwn = found.filter(
    (entry) => entry.command.endsWith(` ${entry.event}`) && !twinOf(entry, wanted) && !twinOf(entry, locked),
  );
  return [...kept, ...(itsOwn as WantedEntry[])];
};
