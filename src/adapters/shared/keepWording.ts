import { isDeepStrictEqual } from 'node:util';
import { FAIL_CLOSED } from '../../domain/Lock';
import { isMatch } from '../../domain/matcher';
import type { FoundEntry, WantedEntry } from '../table/HookTable';

const failsClosed = ({ value }: FoundEntry | WantedEntry): boolean =>
  JSON.stringify(value).includes(FAIL_CLOSED);

/** The agent and the event, as in `codex Stop`. */
const argumentsIn = ({ command }: FoundEntry | WantedEntry): string => command.split(' ').slice(-2).join(' ');

/** The keys that hold the entry's command, with these words in place of its agent and event. */
const commandsOf = (entry: FoundEntry | WantedEntry, words: string): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(entry.value).flatMap(([key, value]) => {
      const parts = JSON.stringify(value).split(argumentsIn(entry));
      return parts.length > 1 ? [[key, JSON.parse(parts.join(words))]] : [];
    }),
  );

/** A new entry takes the command of the first of these, so that the build which wrote that one recognises it. */
const wordLike = (entry: WantedEntry, models: FoundEntry[]): WantedEntry => {
  const model = models.find((model) => failsClosed(model) === failsClosed(entry));
  if (!model) return entry;
  const [own, copied] = [commandsOf(entry, ''), commandsOf(model, argumentsIn(entry))];
  const kept = Object.entries(entry.value).filter(([key]) => key in copied || !(key in own));
  return { ...entry, value: { ...Object.fromEntries(kept), ...copied } };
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
    if (!present) {
      // An entry that can refuse may be worded in another way than one that cannot, so the best model is of its kind.
      const alike = wanted.filter((other) => isDeepStrictEqual(commandsOf(other, ''), commandsOf(entry, '')));
      return wordLike(entry, [...alike.flatMap((other) => twinOf(other, found) ?? []), ...found]);
    }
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
