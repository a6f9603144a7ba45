import { editJson, type JsonEdit } from '../../support/editJson';
import type { JsonPath } from '../../support/JsonDocument';
import { removeEntries } from './editHookTable';
import { type HookTable, type TableEntry, valueAt } from './HookTable';

// Codex stores an approval under the position of the hook, and skips a hook that has moved without a word.
// So where someone else's hook follows ours, ours leaves a placeholder behind.

const NOTE = 'rhachet-hooks keeps this place, so that the hooks below it stay approved';

/** Tells whether removing the list item at `removed` shifts the entry. */
const shifts = (removed: JsonPath, { path }: TableEntry): boolean =>
  removed.every((step, depth) =>
    depth < removed.length - 1
      ? step === path[depth]
      : typeof step === 'number' && step < Number(path[depth]),
  );

const placeholderAt = (table: HookTable, path: JsonPath): JsonEdit[] => {
  const entry = table.entries.find((entry) => entry.path.join() === path.join());
  if (entry && !entry.group) return [{ set: path, value: { hooks: [], description: NOTE } }];
  // A group can be empty, but the place inside a group must hold a hook.
  const keys = entry ? { command: 'exit 0', statusMessage: NOTE } : { hooks: [], description: NOTE };
  return Object.entries(keys).map(([key, value]) => ({ set: [...path, key], value }));
};

const findEmptyGroups = (table: HookTable, list: JsonPath): JsonPath[] => {
  const groups = valueAt(table.document, list);
  return (Array.isArray(groups) ? groups : []).flatMap((group, index) =>
    group?.description === NOTE && group.hooks?.length === 0 ? [[...list, index]] : [],
  );
};

/** Rewrites the edits so that none of the `others` moves. An entry that comes back gets its old place, and so its approval. */
export const keepPlaces = (input: {
  table: HookTable;
  edits: JsonEdit[];
  others: TableEntry[];
}): JsonEdit[] =>
  input.edits.flatMap((edit): JsonEdit[] => {
    const { table, others } = input;
    if ('remove' in edit && others.some((entry) => shifts(edit.remove, entry)))
      return placeholderAt(table, edit.remove);
    const [group] = 'append' in edit ? findEmptyGroups(table, edit.append) : [];
    if (!group || !('append' in edit)) return [edit];
    const { hooks } = edit.value as { hooks: unknown[] };
    return [
      { remove: [...group, 'description'] },
      ...hooks.map((value) => ({ append: [...group, 'hooks'], value })),
    ];
  });

/** Gives the text without placeholders, and the hooks that lose their approval by it. */
export const removePlaceholders = (table: HookTable): { text: string; moved: TableEntry[] } => {
  const { document, layout, entries } = table;
  const isPlaceholder = ({ value }: TableEntry): boolean => value.statusMessage === NOTE;
  const paths = [
    ...Object.keys(valueAt(document, layout.base) ?? {}).flatMap((event) =>
      findEmptyGroups(table, [...layout.base, event]),
    ),
    ...entries.filter(isPlaceholder).map(({ path }) => path),
  ];
  return {
    text: editJson({ document, edits: removeEntries({ table, paths, others: [] }) }),
    moved: entries.filter((entry) => !isPlaceholder(entry) && paths.some((path) => shifts(path, entry))),
  };
};
