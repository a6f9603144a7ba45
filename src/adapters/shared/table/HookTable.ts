import type { JsonDocument, JsonPath } from '../../../domain/json/JsonDocument';

/** where a JSON config keeps its hooks */
export interface TableLayout {
  base: JsonPath;
  /**
   * `grouped`: `{ Event: [{ matcher, hooks: [entry] }] }`, as Claude Code has it.
   * `flat`: `{ Event: [entry] }`. `list`: `[entry]`, each with its event as `trigger`.
   */
  shape: 'grouped' | 'flat' | 'list';
}

/** one hook as a config has it */
export interface TableEntry {
  event: string;
  /** `*` for all */
  matcher: string;
  path: JsonPath;
  /** the group around it, in a grouped table; null where it has none */
  group: { path: JsonPath; value: Record<string, unknown> } | null;
  value: Record<string, unknown>;
}

export interface HookTable {
  document: JsonDocument;
  layout: TableLayout;
  entries: TableEntry[];
  /** the values in an event's list that are no hook at all */
  malformed: { event: string; path: JsonPath; problem: string }[];
}

/** what makes two entries the same hook */
export interface EntryIdentity {
  author: string;
  event: string;
  matcher: string;
  /** as declared, without any prefix of ours */
  command: string;
}

/** an entry that is ours or, with no author, may turn out to be */
export type FoundEntry = Omit<EntryIdentity, 'author'> & {
  author: string | null;
  /** why it does not fire where it stands, whatever is declared */
  deadBecause?: string;
  /** a key that we wrote, and that goes when it is no longer wanted */
  ourKey?: string;
  path: JsonPath;
  value: Record<string, unknown>;
};

export type WantedEntry = EntryIdentity & { value: Record<string, unknown> };

export type ClaimedEntry = FoundEntry & Pick<TableEntry, 'group'>;
