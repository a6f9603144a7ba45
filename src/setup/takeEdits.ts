import { isDeepStrictEqual } from 'node:util';
import { CLAUDE_SETTINGS } from '../adapters/claudecode/config';
import type { Agent } from '../domain/Agent';
import type { RoleHookOnBrain } from '../domain/BrainHook';
import { type DeclaredCommand, type DeclaredRole, isCommand, RUN_OPTIONS } from '../domain/DeclaredRole';
import { describeSlot, slotOf } from '../domain/events';
import { type FileChange, type Snapshot, withChanges } from '../domain/Snapshot';
import { groupBy } from '../domain/values';
import { findCommitted, readCommitted } from '../git/history';
import { surveyProject } from '../hooks-sync/survey';
import { formOf, readSynced } from '../hooks-sync/syncedCommands';
import { readConfigs } from '../project/readConfigs';
import { parseRole } from '../roles/parseRole';
import { editJson, type JsonEdit } from '../support/editJson';
import { parseJsonDocument } from '../support/JsonDocument';
import { findRepoTop, posixRelative } from '../support/paths';

/** A person has edited the entry, which the role file is now to declare. */
export interface TakenEdit {
  author: string;
  path: string;
  entry: DeclaredCommand;
}

export const describeEdit = ({ path, entry }: TakenEdit): string =>
  `the edit of \`${entry.command}\` at ${describeSlot(slotOf(entry))} into ${path}`;

const isSameHook = (a: DeclaredCommand, b: DeclaredCommand): boolean =>
  a.command === b.command && formOf(a) === formOf(b);

const declares = (text: string, entry: DeclaredCommand): boolean => {
  try {
    return parseRole(JSON.parse(text.trim()))
      .hooks.filter(isCommand)
      .some((hook) => isSameHook(hook, entry));
  } catch {
    return false;
  }
};

/** Changes only the values that differ, so that the rest of the declaration keeps its text. */
const editDeclaration = (input: {
  at: (string | number)[];
  declared: DeclaredCommand;
  entry: DeclaredCommand;
}): JsonEdit[] => {
  const { at, declared, entry } = input;
  const change = (path: string[], before: unknown, value: unknown): JsonEdit[] => {
    if (isDeepStrictEqual(before, value)) return [];
    return [value === undefined ? { remove: [...at, ...path] } : { set: [...at, ...path], value }];
  };
  const [before, after] = [declared, entry].map(({ timeout }) => timeout && `PT${timeout}S`);
  const filter = isDeepStrictEqual(slotOf(declared), slotOf(entry))
    ? []
    : entry.filter
      ? (['what', 'when'] as const).flatMap((key) =>
          change(['filter', key], declared.filter?.[key], entry.filter?.[key]),
        )
      : change(['filter'], declared.filter, undefined);
  return [
    ...filter,
    ...change(['timeout'], before, after),
    ...RUN_OPTIONS.flatMap((key) => change([key], declared[key] || undefined, entry[key] || undefined)),
  ];
};

/**
 * .what = Finds the edits that people made to the entries of JSON role files, and declares them there.
 * .why = An entry also differs from its declaration when the role changed after the last sync. To take that entry would undo the change.
 */
export const takeEdits = async ({
  snapshot,
}: {
  snapshot: Snapshot;
}): Promise<{ edits: TakenEdit[]; changes: FileChange[] }> => {
  const { root } = snapshot;
  const survey = await surveyProject({ snapshot, options: { brains: ['claudecode'] } });
  const [claude] = survey.agents as [Agent];
  const entries = survey.configs.open(claude).readHooks();
  const synced = readSynced(root);
  const top = findRepoTop(root);

  const isBehindRole = async ({ author, path, entry }: TakenEdit): Promise<boolean> => {
    if (synced.get(`${author} ${entry.command}`)?.includes(formOf(entry))) return true;
    if (!top) return false;
    const fromTop = (file: string): string => posixRelative(top, `${root}/${file}`);
    const after = await readCommitted({ top, revision: 'HEAD', path: fromTop(CLAUDE_SETTINGS) });
    const atHead = await readConfigs({
      snapshot: withChanges(snapshot, [{ path: CLAUDE_SETTINGS, before: null, after }]),
    });
    const { readHooks, untagged = [] } = atHead.open(claude);
    if (
      ![...(readHooks()[author] ?? []).filter(isCommand), ...untagged].some((hook) => isSameHook(hook, entry))
    )
      return false;
    // The entry is committed, so it is someone's edit only if no version of the role declared it.
    return (
      (await findCommitted({ top, path: fromTop(path), matches: (text) => declares(text, entry) })) !== null
    );
  };

  const takeInto = async ({ author, hooks }: DeclaredRole, path: string) => {
    const document = parseJsonDocument({ file: path, text: await snapshot.read(path) });
    const lists =
      (document.value.hooks as { onBrain?: Record<string, RoleHookOnBrain[]> } | undefined)?.onBrain ?? {};
    const keyOf = ({ event, command }: DeclaredCommand): string => `${event} ${command}`;
    const declaredBy = groupBy(hooks.filter(isCommand), keyOf);
    const [edits, jsonEdits]: [TakenEdit[], JsonEdit[]] = [[], []];
    for (const [key, present] of groupBy((entries[author] ?? []).filter(isCommand), keyOf)) {
      const declared = declaredBy.get(key) ?? [];
      const unmatched = declared.filter((hook) => !present.some((entry) => isSameHook(hook, entry)));
      for (const entry of present.filter((entry) => !declared.some((hook) => isSameHook(hook, entry)))) {
        const edit = { author, path, entry };
        const hook = unmatched.shift();
        if (!hook || (await isBehindRole(edit))) continue;
        const index = lists[hook.event]?.findIndex((item) =>
          declares(JSON.stringify({ slug: 'role', hooks: { onBrain: { [hook.event]: [item] } } }), hook),
        );
        edits.push(edit);
        jsonEdits.push(
          ...editDeclaration({
            at: ['hooks', 'onBrain', hook.event, index as number],
            declared: hook,
            entry,
          }),
        );
      }
    }
    const after = edits.length > 0 && editJson({ document, edits: jsonEdits });
    return { edits, changes: after ? [{ path, before: document.original, after }] : [] };
  };

  const taken = await Promise.all(
    survey.roles.flatMap((role) =>
      role.source.kind === 'file' && role.source.path.endsWith('.json')
        ? takeInto(role, role.source.path)
        : [],
    ),
  );
  return { edits: taken.flatMap(({ edits }) => edits), changes: taken.flatMap(({ changes }) => changes) };
};
