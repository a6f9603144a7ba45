import { describeDrift } from '../adapters/shared/table/describeDrift';
import type { WantedEntry } from '../adapters/shared/table/HookTable';
import { pairEntries } from '../adapters/shared/table/pairEntries';
import { slotOf } from '../domain/AgentEvent';
import { type HooksByAuthor, isCommand } from '../domain/DeclaredRole';
import type { Finding } from '../domain/Finding';
import type { JsonDocument, JsonPath } from '../domain/json/JsonDocument';

const entriesOf = (hooks: HooksByAuthor): (WantedEntry & { path: JsonPath })[] =>
  Object.entries(hooks).flatMap(([author, list]) =>
    list.map((hook, index) => ({
      author,
      path: ['hooks', author, index],
      ...(isCommand(hook)
        ? { ...slotOf(hook), command: hook.command, value: { timeout: hook.timeout } }
        : { event: hook.events.join(', '), matcher: '*', command: hook.handler, value: {} }),
    })),
  );

/** the findings of a store that keeps declarations as they are: the lock file, or a supplier's DAO */
export const compareHooks = (input: {
  found: HooksByAuthor;
  wanted: HooksByAuthor;
  document: Pick<JsonDocument, 'file' | 'lineOf'>;
}): Finding[] =>
  describeDrift({
    pairing: pairEntries({ found: entriesOf(input.found), wanted: entriesOf(input.wanted) }),
    document: input.document,
    placeOf: ({ author }) => author,
    pathOf: (author) => ['hooks', author],
    isActive: (author) => Object.hasOwn(input.wanted, author),
  });
