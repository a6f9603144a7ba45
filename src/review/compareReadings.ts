import { posix } from 'node:path';
import { describeError } from '../domain/errors';
import { LOCK_FILE } from '../domain/Lock';
import { PLUGIN_HOOKS } from '../domain/plugin';
import type {
  CodeChange,
  CodeDiff,
  EntryChange,
  Mark,
  NotCompared,
  PackageChange,
  Review,
} from '../domain/Review';
import type { Config } from '../project/Hook';
import type { Project } from '../project/Project';
import { readScripts } from '../project/readScripts';
import { isRoleFile } from '../roles/loadRolesAt';
import { isRoleFileName } from '../roles/namedRoles';
import { ownCommand } from '../support/launcher';
import { quoteForShell } from '../support/text';
import { compareCode } from './compareCode';
import { compareEntries, describeRow, type Row } from './compareEntries';
import { comparePackages, type MovedPackage } from './comparePackages';
import { compareSettings, dropIdleVariables } from './compareSettings';
import { type Describers, isSameCode, isSameContent } from './describeCode';
import { type Binding, listBindings, listSettingCommands } from './listBindings';
import type { Side } from './listCode';
import { markLines } from './markLines';
import { openFiles } from './openFiles';

type Readings = { base: Project; head: Project };

export interface Freshness {
  /** The head is what a sync has just planned, so its configs hold all that its roles declare. */
  isHeadSynced?: boolean;
}

const textOf = ({ snapshot }: Project, file: string): Promise<string | null> =>
  snapshot.read(file).catch(() => null);

/** The hooks of a discarded config are compared as skipped, where its table has a form that gives any. */
const isUnread = ({ state, document, hooks }: Config): boolean =>
  (state === 'unreadable' || state === 'discarded') && (!document || hooks.length === 0);

/** Names the configs and the lock files that cannot be read, unless both sides have the very same text. */
const listUnreadable = async ({ base, head }: Readings): Promise<(NotCompared & { isOfHead: boolean })[]> => {
  const ofSide = async (project: Project): Promise<(NotCompared & { isOfHead: boolean })[]> => {
    const faults = (await project.listConfigs())
      .filter(isUnread)
      .map(({ file, faults: [fault] }) => ({ file, why: fault?.message.replace(/^[^:]*: /, '') }));
    try {
      project.configs.lock();
    } catch (error) {
      faults.push({ file: LOCK_FILE, why: describeError(error) });
    }
    const isOfHead = project === head;
    const named = faults.map(async ({ file, why }) => {
      const [before, after] = await Promise.all([textOf(base, file), textOf(head, file)]);
      const cause = `cannot be read${why ? ` (${why})` : ''}`;
      const reason = isOfHead
        ? `it ${cause}, so its hooks are unknown`
        : `the base's version ${cause}, so its hooks are listed as new`;
      return before !== null && isSameContent(before, after) ? [] : { subject: file, reason, isOfHead };
    });
    return (await Promise.all(named)).flat();
  };
  const [earlier, later] = await Promise.all([ofSide(base), ofSide(head)]);
  // No hook is listed as new from a file that the head cannot read either.
  return [...earlier.filter(({ subject }) => later.every((each) => each.subject !== subject)), ...later];
};

/** The reading sets aside the hooks of templates, fixtures and other projects. Such a file is named if it changed. */
const listSetAside = async ({ base, head }: Readings): Promise<NotCompared[]> => {
  const named = (await head.listConfigs()).map(async ({ file, unjudged }) =>
    !unjudged?.hooks || isSameContent(await textOf(base, file), await textOf(head, file))
      ? []
      : { subject: file, reason: `it has changed, but its hooks are left out, because ${unjudged.reason}` },
  );
  return (await Promise.all(named)).flat();
};

/** A config that git ignores is one person's own, and no part of any change. */
const dropPersonal = async (bindings: Binding[], { base, head }: Readings): Promise<Binding[]> => {
  const files = [...new Set(bindings.flatMap(({ hook }) => (hook.origin === 'declared' ? [] : hook.file)))];
  const texts = await Promise.all(files.map((file) => textOf(base, file)));
  const paths = files.filter((_file, at) => texts[at] === null && !head.snapshot.isTracked);
  const found = await readScripts({ snapshot: head.snapshot, paths });
  return bindings.filter(({ hook }) => found.get(hook.file)?.state !== 'unknown');
};

/** A role is a file, or a folder that has its declarations at its top or where a plugin has them. */
const listRoleFiles = async ({ settings, snapshot }: Project): Promise<string[]> => {
  const paths = (settings.roles ?? []).filter(isRoleFileName).map((name) => posix.join(name, '.'));
  const files = paths.map(async (path) => {
    const names = await snapshot.list(path).catch(() => null);
    const inner = names && [...names.filter(isRoleFile), PLUGIN_HOOKS];
    return inner?.map((name) => posix.join(path, name)) ?? path;
  });
  return (await Promise.all(files)).flat();
};

/** Only what `sync` has written is compared, so a role that has changed alone is named. */
const listUnsynced = async ({ base, head, isHeadSynced }: Readings & Freshness): Promise<NotCompared[]> => {
  const reason = isHeadSynced
    ? 'it declares the same hooks, but it is code that every sync runs, and it has changed'
    : `it has changed, but no hook in the configs has. If it declares other hooks, run \`${ownCommand()} sync\` and compare again`;
  const files = (await listRoleFiles(head)).filter((file) => !isHeadSynced || !file.endsWith('.json'));
  const changed = await Promise.all(
    files.map(async (file) => !isSameContent(await textOf(base, file), await textOf(head, file))),
  );
  const hasNewRole = head.settings.roles?.some((name) => !base.settings.roles?.includes(name));
  return [
    ...files.filter((_file, at) => changed[at]),
    ...(hasNewRole && !isHeadSynced ? ['the setting "roles"'] : []),
  ].map((subject) => ({ subject, reason }));
};

// Prose, data, types and source maps run nothing. A package's own manifest is judged apart.
const NO_CODE =
  /(\.(md|mdx|min|txt|map|d\.[cm]?ts|snap|png|jpe?g|gif|svg)|(^|\/)(licen[cs]e|readme|changelog)[^/]*)$/i;

const describePackage = ({ name, files }: MovedPackage, shown: Set<string>): PackageChange => {
  const [before, after] = [files.base, files.head].map((own) => {
    const { version = '0.0.0', ...rest } = JSON.parse(
      new TextDecoder().decode(own.get('package.json')) || '{}',
    );
    const runs = ['main', 'exports', 'bin', 'dependencies', 'optionalDependencies'].map((key) => rest[key]);
    const atInstall = ['preinstall', 'install', 'postinstall'].map((key) => rest.scripts?.[key]);
    return { version: String(version), form: JSON.stringify([runs, atInstall]) };
  });
  const isChanged = (path: string): boolean =>
    path === 'package.json'
      ? before?.form !== after?.form
      : !NO_CODE.test(path) && !isSameCode(path, files.base.get(path) ?? null, files.head.get(path) ?? null);
  const otherCode = [...new Set([...files.head.keys(), ...files.base.keys()])]
    .filter((path) => !shown.has(`node_modules/${name}/${path}`) && isChanged(path))
    .sort();
  return {
    name,
    before: files.base.size > 0 ? (before?.version ?? null) : null,
    version: after?.version ?? '',
    otherCode,
  };
};

const toEntryChange = (row: Row, code: CodeDiff[], context: Describers): EntryChange => {
  const isRewritten =
    row.kind === 'added' || row.fields.some(({ name }) => /command|args|agents/i.test(name));
  const commands = row.bindings.flatMap(({ hook: { command, fields } }) =>
    command !== null && isRewritten
      ? Array.isArray(fields.args)
        ? [command, ...fields.args].map((word) => quoteForShell(String(word))).join(' ')
        : command
      : [],
  );
  const marks = [...new Set(commands)]
    .flatMap((text) => markLines({ text, isShell: true, isNew: () => true }, context))
    .map((mark): Mark => ({ ...mark, line: null }));
  const url = row.fields.find(({ name }) => name === 'url')?.after;
  if (typeof url === 'string')
    marks.push({ kind: 'network', reason: 'reaches the network (an HTTP hook)', line: null, text: url });
  return { kind: row.kind as EntryChange['kind'], ...describeRow(row), fields: row.fields, marks, code };
};

const ORDER = ['added', 'changed', 'removed'];

/** Tells what the head will run that the base did not. Both readings take their roles as `sync` wrote them. */
export const compareReadings = async (
  readings: Readings & Freshness & Pick<Side, 'cache'>,
  context: Describers,
): Promise<Omit<Review, 'base'>> => {
  const { base, head } = readings;
  const [ofBase, ofHead, unreadable, packages, settings, earlierCommands, commands] = await Promise.all([
    base.error ? [] : listBindings(base),
    listBindings(head).then((bindings) => dropPersonal(bindings, readings)),
    listUnreadable(readings),
    comparePackages(readings),
    compareSettings(readings),
    listSettingCommands(base),
    listSettingCommands(head).then((bindings) => dropPersonal(bindings, readings)),
  ]);
  // A hook is not known to be removed while its file cannot be read.
  const isKnown = ({ hook }: Binding): boolean =>
    !unreadable.some(
      ({ subject, isOfHead }) => isOfHead && subject === (hook.origin === 'declared' ? LOCK_FILE : hook.file),
    );
  const rows = [
    ...compareEntries({ base: ofBase.filter(isKnown), head: ofHead }),
    // A change to such a command is shown as a setting, so only its code is left to compare.
    ...commands.map((binding): Row => ({ kind: 'same', bindings: [binding], earlier: [], fields: [] })),
  ];

  const sideOf = (side: keyof Readings, bindings: Binding[]): Side => {
    const releases = new Map(packages.moved.map(({ name, files }) => [name, files[side]]));
    const project = readings[side];
    return {
      project,
      files: openFiles({ project, releases }),
      hooks: [...new Set(bindings.map(({ hook }) => hook))],
      cache: readings.cache,
    };
  };
  const code = await compareCode(
    {
      base: sideOf('base', [...ofBase, ...earlierCommands]),
      head: sideOf('head', [...ofHead, ...commands]),
      rows,
    },
    context,
  );

  const codeOfRow = new Map<Row, CodeDiff[]>();
  const ofCode = code.diffs.flatMap(({ diff, rows: own }): CodeChange[] => {
    const [first] = own;
    if (!first || diff.status !== 'added' || own.some(({ kind }) => kind !== 'added'))
      return [{ kind: 'code', ...diff, hooks: own.map(describeRow) }];
    codeOfRow.set(first, [...(codeOfRow.get(first) ?? []), diff]);
    return [];
  });
  const changed = ORDER.flatMap((kind) => rows.filter((row) => row.kind === kind));
  const isSynced = changed.some(({ bindings }) => bindings[0]?.hook.author);
  return {
    hooksChanged: new Set([...changed, ...code.diffs.flatMap((each) => each.rows)]).size,
    changes: [
      ...dropIdleVariables(settings, code.mentions),
      ...changed.map((row) => toEntryChange(row, codeOfRow.get(row) ?? [], context)),
      ...ofCode,
      ...code.neighbours.map((diff): CodeChange => ({ kind: 'code', ...diff, hooks: [] })),
    ],
    packages: packages.moved.map((each) => describePackage(each, code.files)),
    notCompared: [
      ...(base.error
        ? [
            {
              subject: "the base's settings",
              reason: `they cannot be read (${describeError(base.error)}), so every hook is listed as new`,
            },
          ]
        : []),
      ...unreadable.map(({ subject, reason }) => ({ subject, reason })),
      ...(await listSetAside(readings)),
      ...packages.notCompared,
      ...code.notCompared,
      ...(isSynced ? [] : await listUnsynced(readings)),
    ],
  };
};
