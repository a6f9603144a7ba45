import { isRecord } from '../../../domain/isRecord';
import { doubtAt, type JsonDocument, type JsonPath } from '../../../domain/json/JsonDocument';
import { normalizeMatcher } from '../../../domain/matcher';
import type { HookTable, TableEntry, TableLayout } from './HookTable';

export const valueAt = (document: JsonDocument, path: JsonPath): unknown =>
  path.reduce<unknown>((value, key) => (value as Record<string, unknown> | undefined)?.[key], document.value);

const matcherOf = ({ matcher }: Record<string, unknown>): string => normalizeMatcher(String(matcher ?? ''));

/** every hook of a JSON config, whoever owns it */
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
    if (!Array.isArray(top)) throw doubtAt({ document, path: base, problem: 'must be a list' });
    for (const [index, item] of top.entries()) addItem(item, String(item?.trigger), [...base, index]);
    return table;
  }
  if (!isRecord(top))
    throw doubtAt({ document, path: base, problem: 'must be an object, with a list for each event' });
  for (const [event, items] of Object.entries(top)) {
    if (!Array.isArray(items))
      table.malformed.push({ event, path: [...base, event], problem: 'must be a list' });
    else for (const [index, item] of items.entries()) addItem(item, event, [...base, event, index]);
  }
  return table;
};
