import { basename } from 'node:path';
import { ANCHOR } from '../adapters/claudecode/anchor';
import { CLAUDE_SETTINGS } from '../adapters/claudecode/config';
import { claudeCode } from '../adapters/registry';
import type { Agent } from '../domain/Agent';
import { needsRuntime } from '../domain/AgentWire';
import { authorOfRoleFile, RUNTIME_AUTHOR } from '../domain/author';
import type { Role } from '../domain/BrainHook';
import { type DeclaredCommand, type DeclaredRole, isCommand } from '../domain/DeclaredRole';
import { slotOf } from '../domain/events';
import { type FileChange, type Snapshot, withChanges } from '../domain/Snapshot';
import { groupBy } from '../domain/values';
import { planSync } from '../hooks-sync/planSync';
import { type Survey, surveyProject } from '../hooks-sync/survey';
import { rememberSynced } from '../hooks-sync/syncedCommands';
import { detectAgents } from '../project/chooseAgents';
import { readProject } from '../project/readProject';
import { loadFileRole } from '../roles/loadFileRole';
import type { ProjectSettings } from '../roles/readSettings';
import { editJson, type JsonEdit } from '../support/editJson';
import { parseJsonDocument } from '../support/JsonDocument';
import { ownCommand } from '../support/launcher';
import { openExceptions } from './findExceptions';
import { asDeclaration, hooksOf, leaveDisabled, leaveToRoles, vet, withoutRepeats } from './importable';
import { type HandWritten, listHandWritten } from './listHandWritten';
import { changeJson, recordNames } from './recordSettings';
import { joinChanges, withPurpose } from './SetupPart';
import { type TakenEdit, takeEdits } from './takeEdits';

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

const recordSettings = (
  project: ProjectSettings,
  names: { roles: string[]; brains: string[] },
): FileChange[] =>
  changeJson(project.settingsAt.document, [
    ...recordNames({ ...project, key: 'roles', names: names.roles }),
    ...recordNames({ ...project, key: 'brains', names: names.brains }),
  ]);

const readForClaude = (snapshot: Snapshot): Promise<Survey> =>
  surveyProject({ snapshot, options: { brains: [claudeCode.id] } });

interface ImportPlan {
  entries: HandWritten[];
  /** The role that gets the hand-written hooks has this author. */
  author?: string;
  changes: FileChange[];
  /** These notes say what changes beside the tags. */
  notes: string[];
  /** Other agents are bound, and get the imported hooks only at the next sync. */
  needsSync?: boolean;
}

/** Tags the imported entries. Drift in other entries is left to `sync`, and so are the lock file and the other agents. */
const planTags = (input: {
  survey: Survey;
  own: DeclaredRole;
  imported: DeclaredCommand[];
}): Omit<ImportPlan, 'entries'> => {
  const { survey, own } = input;
  const config = survey.configs.open(claudeCode);
  const present = config.readHooks()[own.author]?.filter(isCommand);
  const hooks = present ? [...present, ...withoutRepeats(input.imported, present)] : own.hooks;
  const owners = [...survey.roles.map(({ author }) => author), ...config.owners, RUNTIME_AUTHOR];
  const plan = planSync({
    ...survey,
    roles: survey.roles.map((role) => (role === own ? { ...own, hooks } : role)),
    frozen: owners.filter((author) => author !== own.author),
  });
  // A hook that comes from another agent is new to Claude Code, and that is no fault.
  const carried = new Set(input.imported.flatMap(({ except, command }) => (except ? command : [])));
  const notes = plan.findings
    .filter(({ file, kind }) => file === CLAUDE_SETTINGS && kind !== 'untagged')
    .filter(({ kind, command }) => kind !== 'missing' || !carried.has(command ?? ''))
    .map(({ kind, command, message }) =>
      kind === 'unanchored'
        ? `set env.${ANCHOR}, as a command depends on its folder: the agent's \`cd\` now lasts for one command`
        : `fixed \`${command}\`, which ${message}`,
    );
  return { changes: plan.changes.filter(({ path }) => path === CLAUDE_SETTINGS), notes };
};

/** Makes a role file the owner of the hand-written hooks. Their entries stay in place, and Claude Code's get its tag. */
const planHandWritten = async (input: {
  snapshot: Snapshot;
  path: string;
  from?: Agent[];
}): Promise<ImportPlan> => {
  const { snapshot, path } = input;
  const project = await readProject({ snapshot, isSyncedOnly: true });
  if (project.error) throw project.error;
  const handWritten = (await listHandWritten(project, input.from)).map(vet);
  if (hooksOf(handWritten).length === 0) return { entries: handWritten, changes: [], notes: [] };

  const named = { name: `./${path}`, locate: () => ({}) };
  const before = await snapshot.read(path);
  // This throws if the role file is not valid.
  if (before?.trim()) await loadFileRole({ snapshot, named });
  const surveyWith = async (changes: FileChange[]): Promise<{ survey: Survey; own: DeclaredRole }> => {
    const survey = await readForClaude(withChanges(snapshot, changes));
    const own = survey.roles.find(({ source }) => source.kind === 'file' && source.path === path);
    return { survey, own: own as DeclaredRole };
  };

  const { survey, own } = await surveyWith([
    planRoleFile({ path, before, hooks: [] }),
    ...recordSettings(project, { roles: [named.name], brains: [] }),
  ]);
  const otherRoles = survey.roles.filter((role) => role !== own);
  const entries = leaveToRoles(handWritten, otherRoles).map((entry) => leaveDisabled(entry, project));
  const imported = hooksOf(entries);
  if (imported.length === 0) return { entries, changes: [], notes: [] };

  const notes: string[] = [];
  const findAlike = await openExceptions(project);
  const fresh = withoutRepeats(imported, own.hooks.filter(isCommand));
  const alikes = fresh.map(findAlike);
  const added = fresh.map((hook, at) => {
    const alike = alikes[at] ?? [];
    if (alike.length === 0) return hook;
    const except = [...new Set([...(hook.except ?? []), ...alike.map(({ agent }) => agent.id)])];
    const files = [...new Set(alike.map(({ file }) => file))];
    if (except.length > (hook.except?.length ?? 0))
      notes.push(
        `gave \`${hook.command}\` at ${slotOf(hook).event} an "except" for ${except.join(', ')}, as it is called from ${files.join(', ')} already`,
      );
    return { ...hook, except };
  });

  for (const id of new Set(fresh.flatMap(({ except = [] }) => except)))
    notes.push(
      `the hooks taken from ${id} now run in Claude Code too, so check them with \`${ownCommand()} try\`. ${id} keeps its own entries, and each has an "except" for it`,
    );

  // Without the setting, the next sync would bind every agent whose files are here.
  const others = detectAgents(survey.configs).filter((agent) => needsRuntime(agent));
  const isAnyBound = others.some(survey.configs.callsRuntime);
  const isPinned = others.length > 0 && !isAnyBound && otherRoles.length === 0 && !project.settings.brains;
  if (isPinned)
    notes.push(`set "brains" to claudecode, which leaves ${others.map(({ id }) => id).join(', ')} unbound`);

  const declared = [
    planRoleFile({ path, before, hooks: added }),
    ...recordSettings(project, { roles: [named.name], brains: isPinned ? ['claudecode'] : [] }),
  ];
  const tags = planTags({ ...(await surveyWith(declared)), imported });
  const changes = [...declared, ...tags.changes].filter((change) => change.before !== change.after);
  return { entries, author: own.author, changes, notes: [...tags.notes, ...notes], needsSync: isAnyBound };
};

/** Plans both jobs of `import`: it takes people's edits of a role file's entries, and then the hand-written hooks. */
export const planImport = async (input: {
  snapshot: Snapshot;
  path: string;
  /** Only these agents' hooks are taken. */
  from?: Agent[];
}): Promise<ImportPlan & { edits: TakenEdit[]; finish(): void }> => {
  const { snapshot, path, from } = input;
  const settings = await snapshot.read(CLAUDE_SETTINGS);
  const { edits, changes } = settings?.includes(authorOfRoleFile(''))
    ? await takeEdits(await readForClaude(snapshot))
    : { edits: [], changes: [] };
  const plan = await planHandWritten({ snapshot: withChanges(snapshot, changes), path, from });
  const owned = [...edits, ...hooksOf(plan.entries).map((entry) => ({ author: plan.author ?? '', entry }))];
  return {
    ...plan,
    edits,
    changes: joinChanges([...changes, ...plan.changes.map(withPurpose)]),
    finish: () =>
      rememberSynced(
        { root: snapshot.root, roles: owned.map(({ author, entry }) => ({ author, hooks: [entry] })) },
        { findings: owned.map(({ author, entry }) => ({ author, command: entry.command })) },
      ),
  };
};
