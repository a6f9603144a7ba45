import type { WantedConfig } from '../../domain/AgentConfig';
import type { Problem } from '../../domain/Problem';
import { groupBy, once } from '../../domain/values';
import type { JsonEdit } from '../../support/editJson';
import { errorAt, type JsonPath } from '../../support/JsonDocument';
import { alteringGroupKeysOf, isInPlace, wrongKeysOf } from './compareEntry';
import { describeDrift } from './describeDrift';
import { type ClaimedEntry, type HookTable, type TableDialect, valueAt, type WantedEntry } from './HookTable';
import { type Pairing, pairEntries } from './pairEntries';

const slotKeyOf = ({ event, matcher }: { event: string; matcher: string }): string => `${event}\0${matcher}`;

const listPathOf = ({ layout }: HookTable, event: string): JsonPath =>
  layout.shape === 'list' ? layout.base : [...layout.base, event];

/** A new entry may join a group that holds one of ours, and has no key that could limit it. */
const findOurGroups = (found: ClaimedEntry[]): Map<string, JsonPath> => {
  const groups = new Map<string, JsonPath>();
  for (const entry of found) {
    const { group } = entry;
    if (!group || entry.deadBecause || groups.has(slotKeyOf(entry))) continue;
    if (alteringGroupKeysOf(entry).length === 0) groups.set(slotKeyOf(entry), group.path);
  }
  return groups;
};

const addEntries = (input: {
  table: HookTable;
  added: WantedEntry[];
  groups: Map<string, JsonPath>;
  dialect: TableDialect;
}): JsonEdit[] => {
  const { table, groups, dialect } = input;
  const rankOf = ([first]: WantedEntry[]): number => (dialect.goesLast?.(first as WantedEntry) ? 1 : 0);
  const edits: JsonEdit[] = [];
  const items: { list: JsonPath; value: unknown }[] = [];
  const slots = [...groupBy(input.added, slotKeyOf)].sort(([, a], [, b]) => rankOf(a) - rankOf(b));
  for (const [slotKey, entries] of slots) {
    const { event, matcher } = entries[0] as WantedEntry;
    const hooks = entries.map(({ value }) => value);
    const group = groups.get(slotKey);
    const list = listPathOf(table, event);
    if (group) for (const value of hooks) edits.push({ append: [...group, 'hooks'], value });
    else if (table.layout.shape !== 'grouped') for (const value of hooks) items.push({ list, value });
    else items.push({ list, value: matcher === '*' && !dialect.writesStar ? { hooks } : { matcher, hooks } });
  }
  for (const ofList of groupBy(items, ({ list }) => list.join('\0')).values()) {
    const path = ofList[0]?.list as JsonPath;
    const present = valueAt(table.document, path);
    if (present === undefined) edits.push({ set: path, value: ofList.map(({ value }) => value) });
    else if (Array.isArray(present)) for (const { value } of ofList) edits.push({ append: path, value });
    else throw errorAt({ document: table.document, path, problem: 'must be a list' });
  }
  return edits;
};

/** Removes entries, and with them each group, event and table that they leave empty. */
export const removeEntries = (input: {
  table: HookTable;
  paths: JsonPath[];
  others: JsonEdit[];
}): JsonEdit[] => {
  const keyOf = (path: JsonPath): string => path.join('\0');
  const growing = new Set(
    input.others.flatMap((edit) =>
      'append' in edit ? keyOf(edit.append) : 'set' in edit ? keyOf(edit.set.slice(0, -1)) : [],
    ),
  );
  const edits: JsonEdit[] = [];
  let pending = input.paths;
  for (let depth = pending.reduce((most, path) => Math.max(most, path.length), 0); depth > 0; depth -= 1) {
    const siblings = groupBy(
      pending.filter((path) => path.length === depth),
      (path) => keyOf(path.slice(0, -1)),
    );
    pending = pending.filter((path) => path.length < depth);
    for (const [parentKey, paths] of siblings) {
      const parent = (paths[0] as JsonPath).slice(0, -1);
      const size = Object.keys(valueAt(input.table.document, parent) as object).length;
      const isEmptied = depth > 1 && paths.length === size && !growing.has(parentKey);
      if (!isEmptied) for (const path of paths) edits.push({ remove: path });
      // A group is of no use without its list.
      else pending.push(typeof parent.at(-2) === 'number' ? parent.slice(0, -1) : parent);
    }
  }
  return edits;
};

/** Gives the edits that make a table hold what is wanted: entries change in place, and new ones are appended. */
const editHookTable = (input: {
  table: HookTable;
  pairing: Pairing<ClaimedEntry>;
  wanted: WantedEntry[];
  dialect: TableDialect;
}): JsonEdit[] => {
  const { table, pairing, dialect } = input;
  const edits: JsonEdit[] = [];
  const removed = pairing.surplus.map(({ found }) => found.path);
  const added = new Map(pairing.missing.map((wanted) => [wanted, wanted]));
  const groups = findOurGroups(
    [...pairing.pairs.filter(isInPlace), ...pairing.surplus].map(({ found }) => found),
  );

  for (const pair of pairing.pairs) {
    const { found, wanted } = pair;
    const wrongKeys = wrongKeysOf(pair);
    const hasGroup = groups.has(slotKeyOf(wanted));
    if (!isInPlace(pair) || (hasGroup && dialect.isAddedAgain?.(pair))) {
      const { group } = found;
      const isAlone = group && (group.value.hooks as unknown[]).length === 1;
      if (!isAlone || found.event !== wanted.event || dialect.goesLast?.(wanted) || hasGroup) {
        const kept = Object.entries(found.value).filter(
          ([key]) => key in wanted.value || (key !== 'matcher' && !wrongKeys.includes(key)),
        );
        removed.push(found.path);
        added.set(wanted, { ...wanted, value: { ...Object.fromEntries(kept), ...wanted.value } });
        continue;
      }
      if (found.deadBecause || found.matcher !== wanted.matcher)
        edits.push({ set: [...group.path, 'matcher'], value: wanted.matcher });
      for (const key of alteringGroupKeysOf(found)) edits.push({ remove: [...group.path, key] });
      groups.set(slotKeyOf(wanted), group.path);
    }
    for (const key of wrongKeys) {
      const path = [...found.path, key];
      edits.push(key in wanted.value ? { set: path, value: wanted.value[key] } : { remove: path });
    }
  }

  // New entries go in the order of their declarations, whatever order the file had.
  const inOrder = input.wanted.flatMap((wanted) => added.get(wanted) ?? []);
  const others = edits.concat(addEntries({ table, added: inOrder, groups, dialect }));
  return others.concat(removeEntries({ table, paths: removed, others }));
};

/** Compares the entries that may be ours with those that are wanted, in any agent's JSON config. */
export const planHookTable = (input: {
  table: HookTable;
  found: ClaimedEntry[];
  wanted: WantedEntry[];
  config: WantedConfig;
  dialect?: TableDialect;
}): { findings: Problem[]; edits: JsonEdit[]; isFixed: (entry: object) => boolean } => {
  const { table, config, dialect = {} } = input;
  const isFree = (entry: ClaimedEntry | WantedEntry): boolean =>
    entry.author === null || !config.isFrozen(entry as WantedEntry);
  const wanted = input.wanted.filter(isFree);
  const pairing = pairEntries({ found: input.found.filter(isFree), wanted, dialect });
  const findings = describeDrift({
    pairing,
    document: table.document,
    placeOf: ({ event }) => event,
    pathOf: (event) => listPathOf(table, event),
    isActive: (author) => Object.hasOwn(config.hooks, author),
    dialect,
  });
  const ours = once(
    () => new Set<object>([...pairing.pairs, ...pairing.surplus].map(({ found }) => found.value)),
  );
  return {
    findings,
    edits: findings.length > 0 ? editHookTable({ table, pairing, wanted, dialect }) : [],
    isFixed: (entry) => ours().has(entry),
  };
};

export const UNGROUPED = 'stands directly in the event\'s list, outside any "hooks" list, so it never fires';
