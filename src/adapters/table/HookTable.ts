import { normalizeMatcher } from '../../domain/matcher';
import { isRecord } from '../../domain/values';
import { errorAt, type JsonDocument, type JsonPath } from '../../support/JsonDocument';

/** Where a JSON config keeps its hooks. */
export interface TableLayout {
  base: JsonPath;
  /**
   * `grouped`: `{ Event: [{ matcher, hooks: [entry] }] }`, as Claude Code has it.
   * `flat`: `{ Event: [entry] }`. `list`: `[entry]`, each with its event as `trigger`.
   */
  shape: 'grouped' | 'flat' | 'list';
}

/** One hook as a config has it. */
export interface TableEntry {
  event: string;
  /** `*` stands for all. */
  matcher: string;
  path: JsonPath;
  /** The group around it, in a grouped table; null where it has none. */
  group: { path: JsonPath; value: Record<string, unknown> } | null;
  value: Record<string, unknown>;
}

export interface HookTable {
  document: JsonDocument;
  layout: TableLayout;
  entries: TableEntry[];
  /** The values in an event's list that are no hook at all. */
  malformed: { event: string; path: JsonPath; problem: string }[];
}

/** What makes two entries the same hook. */
interface EntryIdentity {
  author: string;
  event: string;
  matcher: string;
  /** The command as it is declared, without any prefix of ours. */
  command: string;
  /** Tells apart entries with one command that run differently. */
  variant?: string;
}

/** An entry that is ours or, with no author, may turn out to be. */
export type FoundEntry = Omit<EntryIdentity, 'author'> & {
  author: string | null;
  /** Why the entry does not fire where it stands, whatever is declared. */
  deadBecause?: string;
  group?: TableEntry['group'];
  path: JsonPath;
  value: Record<string, unknown>;
};

export type WantedEntry = EntryIdentity & { value: Record<string, unknown> };

export type ClaimedEntry = FoundEntry & Pick<TableEntry, 'group'>;

export interface Pair<F extends FoundEntry = FoundEntry> {
  found: F;
  wanted: WantedEntry;
}

/** What is particular to one agent's table, and to the other programs that write it. */
export interface TableDialect {
  /** The table has `"matcher": "*"` where other agents take no matcher. */
  writesStar?: boolean;
  /** Tells whether an untagged entry elsewhere is a copy of the wanted one, which another program misplaced. */
  isMisplacedCopy?(pair: Pair): boolean;
  /** Tells whether the entry's group must be the last of its event. */
  goesLast?(wanted: WantedEntry): boolean;
  /** Tells whether the entry is added again in its declared order, instead of being edited where it stands. */
  isAddedAgain?(pair: Pair): boolean;
  /**
   * Tells what a difference in place or in these keys does to the user, where the agent knows better than the
   * table.
   */
  explain?(pair: Pair, wrongKeys: string[]): string | undefined;
}

export const valueAt = (document: JsonDocument, path: JsonPath): unknown =>
  path.reduce<unknown>((value, key) => (value as Record<string, unknown> | undefined)?.[key], document.value);

const matcherOf = ({ matcher }: Record<string, unknown>): string => normalizeMatcher(String(matcher ?? ''));

/** Reads every hook of a JSON config, whoever owns it. */
export const readHookTable = ({
  document,
  layout,
}: {
  document: JsonDocument;
  layout: TableLayout;
}): HookTable => {
  const table: HookTable = { document, layout, entries: [], malformed: [] };
  const { base, shape } = layout;

  const addEntry = (entry: Omit<TableEntry, 'value'> & { value: unknown }): void => {
    if (isRecord(entry.value)) table.entries.push(entry as TableEntry);
    else table.malformed.push({ ...entry, problem: 'must be an object' });
  };
  const addItem = (item: unknown, event: string, path: JsonPath): void => {
    const matcher = isRecord(item) ? matcherOf(item) : '*';
    const isGroup =
      shape === 'grouped' && isRecord(item) && ('hooks' in item || !('command' in item || 'type' in item));
    if (!isGroup) addEntry({ event, matcher, path, group: null, value: item });
    else if (!Array.isArray(item.hooks))
      table.malformed.push({ event, path, problem: 'must have a "hooks" list' });
    else {
      if (item.matcher !== undefined && typeof item.matcher !== 'string')
        table.malformed.push({ event, path: [...path, 'matcher'], problem: 'must be a string' });
      const group = { path, value: item };
      const list = [...path, 'hooks'];
      item.hooks.forEach(
        (value, index) => void addEntry({ event, matcher, path: list.concat(index), group, value }),
      );
    }
  };

  const top = valueAt(document, base);
  if (top === undefined) return table;
  if (shape === 'list') {
    if (!Array.isArray(top)) throw errorAt({ document, path: base, problem: 'must be a list' });
    for (const [index, item] of top.entries()) addItem(item, String(item?.trigger), [...base, index]);
    return table;
  }
  if (!isRecord(top))
    throw errorAt({ document, path: base, problem: 'must be an object, with a list for each event' });
  for (const [event, items] of Object.entries(top)) {
    if (!Array.isArray(items))
      table.malformed.push({ event, path: [...base, event], problem: 'must be a list' });
    else for (const [index, item] of items.entries()) addItem(item, event, [...base, event, index]);
  }
  return table;
};
