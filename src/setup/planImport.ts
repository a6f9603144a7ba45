import { basename } from 'node:path';
import { ANCHOR } from '../adapters/claudecode/anchor';
import { CLAUDE_SETTINGS } from '../adapters/claudecode/config';
import { type HandWritten, sortHandWritten } from '../adapters/claudecode/sortHandWritten';
import { registry } from '../adapters/registry';
import type { Agent } from '../domain/Agent';
import { needsRuntime } from '../domain/AgentWire';
import { authorOfRoleFile, RUNTIME_AUTHOR } from '../domain/author';
import type { Role } from '../domain/BrainHook';
import {
  type DeclaredCommand,
  type DeclaredRole,
  isCommand,
  optionsOf,
  variantOf,
} from '../domain/DeclaredRole';
import { InputError } from '../domain/errors';
import { slotOf } from '../domain/events';
import { normalizeMatcher } from '../domain/matcher';
import { type FileChange, type Snapshot, withChanges } from '../domain/Snapshot';
import { groupBy } from '../domain/values';
import { planSync } from '../hooks-sync/planSync';
import { type Survey, surveyProject } from '../hooks-sync/survey';
import { rememberSynced } from '../hooks-sync/syncedCommands';
import { findDisablers } from '../roles/disableHooks';
import { loadFileRole } from '../roles/loadFileRole';
import { parseRole } from '../roles/parseRole';
import { type ProjectSettings, readSettings } from '../roles/readSettings';
import { editJson, type JsonEdit } from '../support/editJson';
import { parseJsonDocument } from '../support/JsonDocument';
import { openExceptions } from './findExceptions';
import { recordNames } from './recordSettings';
import { joinChanges } from './SetupPart';
import { type TakenEdit, takeEdits } from './takeEdits';

const asDeclaration = (hook: DeclaredCommand): object => ({
  command: hook.command,
  timeout: hook.timeout && `PT${hook.timeout}S`,
  filter: hook.filter,
  ...optionsOf(hook),
});

/** Adds hooks to a JSON role file, or makes one whose slug is the file's name. */
const planRoleFile = (input: {
  path: string;
  before: string | null;
  hooks: DeclaredCommand[];
}): FileChange => {
  const { path, before } = input;
  const document = parseJsonDocument({ file: path, text: before });
  const role = document.value as Partial<Role>;
  const edits: JsonEdit[] = role.slug
    ? []
    : [{ set: ['slug'], value: basename(path).split('.')[0]?.replace(/\s/g, '-') || 'team' }];
  for (const [event, hooks] of groupBy(input.hooks, (hook) => hook.event)) {
    const list = ['hooks', 'onBrain', event];
    const values = hooks.map(asDeclaration);
    edits.push(
      ...(role.hooks?.onBrain?.[event]
        ? values.map((value) => ({ append: list, value }))
        : [{ set: list, value: values }]),
    );
  }
  return { path, before, after: editJson({ document, edits }) };
};

/** A hook that would make the role invalid stays where it is. */
const vet = (entry: HandWritten): HandWritten => {
  if (!('hook' in entry)) return entry;
  const { hook, ...where } = entry;
  const { invalid } = parseRole({
    slug: 'role',
    hooks: { onBrain: { [hook.event]: [asDeclaration(hook)] } },
  });
  return invalid ? { ...where, why: `its ${invalid.message.replace(/^\S+\]\./, '')}` } : entry;
};

const hooksOf = (entries: HandWritten[]): DeclaredCommand[] =>
  entries.flatMap((entry) => ('hook' in entry ? entry.hook : []));

/** An entry that has only lost its tag is not hand-written, and a copy of it would outlive the role's next upgrade. */
const leaveToRoles = (entries: HandWritten[], roles: DeclaredRole[]): HandWritten[] => {
  const keyOf = (hook: DeclaredCommand): string =>
    `${slotOf(hook).event}\0${hook.command}\0${variantOf(hook)}`;
  const authors = new Map(
    roles.flatMap(({ author, hooks }) => hooks.filter(isCommand).map((hook) => [keyOf(hook), author])),
  );
  return entries.map(({ line, place, ...entry }) => {
    const author = 'hook' in entry && authors.get(keyOf(entry.hook));
    return { line, place, ...(author ? { why: `${author} declares that hook already` } : entry) };
  });
};

/** Once a role owned a disabled hook, it would count as not declared, and the next sync would remove it. */
const leaveDisabled = (entry: HandWritten, { settings }: ProjectSettings): HandWritten => {
  const [pattern] = 'hook' in entry ? findDisablers(entry.hook, settings) : [];
  const { line, place } = entry;
  return pattern ? { line, place, why: `"${pattern}" in "disable" would turn it off` } : entry;
};

const sameHookKey = (hook: DeclaredCommand): string => {
  const { event, matcher } = slotOf(hook);
  return `${event}\0${normalizeMatcher(matcher)}\0${hook.command}\0${variantOf(hook)}`;
};

/** Of two entries for one hook, Claude Code runs the last. */
const withoutRepeats = (hooks: DeclaredCommand[], known: DeclaredCommand[]): DeclaredCommand[] => {
  const byKey = new Map(hooks.map((hook) => [sameHookKey(hook), hook]));
  for (const hook of known) byKey.delete(sameHookKey(hook));
  return [...byKey.values()];
};

const recordSettings = (
  project: ProjectSettings,
  names: { roles: string[]; brains: string[] },
): FileChange => {
  const { document } = project.settingsAt;
  const edits = (['roles', 'brains'] as const)
    .flatMap((key) => recordNames({ ...project, key, names: names[key] }))
    .flatMap((part) => part.edits);
  return { path: document.file, before: document.original, after: editJson({ document, edits }) };
};

interface ImportPlan {
  entries: HandWritten[];
  /** The role that gets the hand-written hooks has this author. */
  author?: string;
  changes: FileChange[];
  /** These notes say what changes beside the tags. */
  notes: string[];
}

/** Tags the imported entries. Drift in other entries is left to `sync`, and so are the lock file and the other agents. */
const planTags = (input: {
  survey: Survey;
  own: DeclaredRole;
  imported: DeclaredCommand[];
}): Omit<ImportPlan, 'entries'> => {
  const { survey, own } = input;
  const [claude] = survey.agents as [Agent];
  const config = survey.configs.open(claude);
  const present = config.readHooks()[own.author]?.filter(isCommand);
  const hooks = present ? [...present, ...withoutRepeats(input.imported, present)] : own.hooks;
  const owners = [...survey.roles.map(({ author }) => author), ...config.owners, RUNTIME_AUTHOR];
  const plan = planSync({
    ...survey,
    roles: survey.roles.map((role) => (role === own ? { ...own, hooks } : role)),
    frozen: owners.filter((author) => author !== own.author),
  });
  const notes = plan.findings
    .filter(({ file, kind }) => file === CLAUDE_SETTINGS && kind !== 'untagged')
    .map(({ kind, command, message }) =>
      kind === 'unanchored'
        ? `set env.${ANCHOR}, as a command depends on its folder: the agent's \`cd\` now lasts for one command`
        : `fixed \`${command}\`, which ${message}`,
    );
  return { changes: plan.changes.filter(({ path }) => path === CLAUDE_SETTINGS), notes };
};

/** Makes a role file the owner of the hand-written hooks. Their entries stay in place, and get its tag. */
const planHandWritten = async (input: {
  snapshot: Snapshot;
  path: string;
  settings: string;
}): Promise<ImportPlan> => {
  const { snapshot, path, settings } = input;
  const handWritten = sortHandWritten(settings).map(vet);
  if (hooksOf(handWritten).length === 0) return { entries: handWritten, changes: [], notes: [] };

  const named = { name: `./${path}`, locate: () => ({}) };
  const before = await snapshot.read(path);
  // This throws if the role file is not valid.
  if (before?.trim()) await loadFileRole({ snapshot, named });
  const project = await readSettings({ snapshot });
  const surveyWith = async (changes: FileChange[]): Promise<{ survey: Survey; own: DeclaredRole }> => {
    const options = { brains: ['claudecode'] };
    const survey = await surveyProject({ snapshot: withChanges(snapshot, changes), options });
    const own = survey.roles.find(({ source }) => source.kind === 'file' && source.path === path);
    return { survey, own: own as DeclaredRole };
  };

  const { survey, own } = await surveyWith([
    planRoleFile({ path, before, hooks: [] }),
    recordSettings(project, { roles: [named.name], brains: [] }),
  ]);
  const otherRoles = survey.roles.filter((role) => role !== own);
  const entries = leaveToRoles(handWritten, otherRoles).map((entry) => leaveDisabled(entry, project));
  const imported = hooksOf(entries);
  if (imported.length === 0) return { entries, changes: [], notes: [] };

  const notes: string[] = [];
  const findAlike = await openExceptions({ snapshot });
  const fresh = withoutRepeats(imported, own.hooks.filter(isCommand));
  const alikes = fresh.map(findAlike);
  const added = fresh.map((hook, at) => {
    const alike = alikes[at] ?? [];
    if (alike.length === 0) return hook;
    const except = [...new Set(alike.map(({ agent }) => agent.id))];
    const files = [...new Set(alike.map(({ file }) => file))];
    notes.push(
      `gave \`${hook.command}\` at ${slotOf(hook).event} an "except" for ${except.join(', ')}, as it is called from ${files.join(', ')} already`,
    );
    return { ...hook, except };
  });

  // Without the setting, the next sync would bind every agent whose files are here.
  const others = registry
    .list()
    .filter((agent) => needsRuntime(agent) && agent.config.isDetected(survey.configs.files));
  const isAnyBound = others.some(survey.configs.callsRuntime);
  const isPinned = others.length > 0 && !isAnyBound && otherRoles.length === 0 && !project.settings.brains;
  if (isPinned)
    notes.push(`set "brains" to claudecode, which leaves ${others.map(({ id }) => id).join(', ')} unbound`);
  if (isAnyBound) notes.push('the other bound agents get these hooks at the next sync');

  const declared = [
    planRoleFile({ path, before, hooks: added }),
    recordSettings(project, { roles: [named.name], brains: isPinned ? ['claudecode'] : [] }),
  ];
  const tags = planTags({ ...(await surveyWith(declared)), imported });
  const changes = [...declared, ...tags.changes].filter((change) => change.before !== change.after);
  return { entries, author: own.author, changes, notes: [...tags.notes, ...notes] };
};

/** Plans both jobs of `import`: it takes people's edits of a role file's entries, and then the hand-written hooks. */
export const planImport = async (input: {
  snapshot: Snapshot;
  path: string;
}): Promise<ImportPlan & { edits: TakenEdit[]; finish(): void }> => {
  const { snapshot, path } = input;
  const settings = await snapshot.read(CLAUDE_SETTINGS);
  if (settings === null)
    throw new InputError(`there is no ${CLAUDE_SETTINGS} to import from`, {
      fix: "name the project's folder with --cwd",
    });
  const { edits, changes } = settings.includes(authorOfRoleFile(''))
    ? await takeEdits(input)
    : { edits: [], changes: [] };
  const plan = await planHandWritten({ snapshot: withChanges(snapshot, changes), path, settings });
  const owned = [...edits, ...hooksOf(plan.entries).map((entry) => ({ author: plan.author ?? '', entry }))];
  return {
    ...plan,
    edits,
    changes: joinChanges(
      [...changes, ...plan.changes].map((change) => ({ ...change, purpose: 'the hooks' })),
    ),
    finish: () =>
      rememberSynced(
        { root: snapshot.root, roles: owned.map(({ author, entry }) => ({ author, hooks: [entry] })) },
        { findings: owned.map(({ author, entry }) => ({ author, command: entry.command })) },
      ),
  };
};
