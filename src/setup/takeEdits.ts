import { join, posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parse as parseLeniently } from 'jsonc-parser';
import { claudeCode } from '../adapters/registry';
import type { Role } from '../domain/BrainHook';
import { type DeclaredCommand, identityOf, isCommand, RUN_OPTIONS } from '../domain/DeclaredRole';
import { describeSlot, slotOf } from '../domain/events';
import { groupBy, once } from '../domain/values';
import { listVersions } from '../git/history';
import { openGitSnapshot } from '../git/openGitSnapshot';
import { indexCommitted } from '../hooks-sync/findEntries';
import { formOf, readSynced } from '../hooks-sync/syncedCommands';
import type { Project } from '../project/Project';
import { expandRoleRoot } from '../roles/expandRoleRoot';
import { parseRole } from '../roles/parseRole';
import type { JsonEdit } from '../support/editJson';
import { parseJsonDocument } from '../support/JsonDocument';
import { findRepoTop, posixRelative } from '../support/paths';
import { changeJson, type NamedEdits } from './recordSettings';
import type { SetupChange } from './SetupPart';

/** A person has edited the entry, which the role file is now to declare. */
export interface TakenEdit {
  author: string;
  path: string;
  entry: DeclaredCommand;
}

export const describeEdit = ({ path, entry }: TakenEdit): string =>
  `the edit of \`${entry.command}\` at ${describeSlot(slotOf(entry))} into ${path}`;

const keyOf = (hook: DeclaredCommand): string => `${hook.command} ${formOf(hook)}`;

const keysOfRole = (role: unknown, path: string): string[] =>
  expandRoleRoot({ hooks: parseRole(role).hooks, folder: posix.dirname(path) })
    .filter(isCommand)
    .map(keyOf);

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
 * .what = Gives a test of whether an entry is only behind a change of its role file, and so is no one's edit.
 * .why = To take such an entry into the role would undo that change.
 */
const openHistory = (
  { root }: Project,
  role: { author: string; path: string },
): ((entry: DeclaredCommand) => Promise<boolean>) => {
  const { author, path } = role;
  const [synced, top, file] = [readSynced(root), findRepoTop(root), claudeCode.configFile];
  const atHead = once(() =>
    indexCommitted({ snapshot: openGitSnapshot({ root, source: 'index' }), revision: 'HEAD', files: [file] }),
  );
  const everDeclared = once(async () => {
    const keys = new Set<string>();
    for await (const text of listVersions({
      top: top as string,
      path: posixRelative(top as string, join(root, path)),
    }))
      for (const key of keysOfRole(parseLeniently(text.trim()), path)) keys.add(key);
    return keys;
  });
  return async (entry) => {
    const [command, form] = [entry.command, formOf(entry)];
    if (synced.get(`${author} ${command}`)?.includes(form)) return true;
    const isCommitted = top && (await atHead())({ file, author, command }).map(formOf).includes(form);
    // An edit may have been committed without the pre-commit hook, but then no version of the role declares it.
    return Boolean(isCommitted) && (await everDeclared()).has(keyOf(entry));
  };
};

/** Pairs each entry that no declaration matches with a declaration of its command that no entry matches. */
const pairChanged = (
  declared: DeclaredCommand[],
  entries: DeclaredCommand[],
): { declared: DeclaredCommand; entry: DeclaredCommand }[] => {
  const without = (hooks: DeclaredCommand[], others: DeclaredCommand[]): DeclaredCommand[] => {
    const keys = new Set(others.map(keyOf));
    return hooks.filter((hook) => !keys.has(keyOf(hook)));
  };
  const unmatched = groupBy(without(declared, entries), identityOf);
  return without(entries, declared).flatMap((entry) => {
    const hook = unmatched.get(identityOf(entry))?.shift();
    return hook ? { declared: hook, entry } : [];
  });
};

/** Finds the edits that people made to the entries of JSON role files, and declares them in those files. */
export const takeEdits = async (
  project: Project,
): Promise<{ edits: TakenEdit[]; changes: SetupChange[] }> => {
  const entries = project.configs.open(claudeCode).readHooks();
  const [edits, changes]: [TakenEdit[], SetupChange[]] = [[], []];
  for (const { author, source, hooks } of project.roles) {
    if (source.kind !== 'file' || !source.path.endsWith('.json')) continue;
    const { path } = source;
    const isBehind = openHistory(project, { author, path });
    const document = parseJsonDocument({ file: path, text: await project.snapshot.read(path) });
    const lists = (document.value as Partial<Role>).hooks?.onBrain;
    const parts: NamedEdits[] = [];
    for (const { declared, entry } of pairChanged(
      hooks.filter(isCommand),
      entries[author]?.filter(isCommand) ?? [],
    )) {
      if (await isBehind(entry)) continue;
      const { event } = declared;
      const index = (lists?.[event] ?? []).findIndex((item) =>
        keysOfRole({ slug: 'role', hooks: { onBrain: { [event]: [item] } } }, path).includes(keyOf(declared)),
      );
      if (index < 0) continue;
      edits.push({ author, path, entry });
      parts.push({
        purpose: 'the hooks',
        edits: editDeclaration({ at: ['hooks', 'onBrain', event, index], declared, entry }),
      });
    }
    changes.push(...changeJson(document, parts));
  }
  return { edits, changes };
};
