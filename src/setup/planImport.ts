import { basename } from 'node:path';
import { CLAUDE_SETTINGS } from '../adapters/claudecode/config';
import { type HandWritten, sortHandWritten } from '../adapters/claudecode/sortHandWritten';
import { RUNTIME_AUTHOR } from '../domain/author';
import type { Role } from '../domain/BrainHook';
import {
  type DeclaredCommand,
  type DeclaredRole,
  identityOf,
  isCommand,
  optionsOf,
  variantOf,
} from '../domain/DeclaredRole';
import { InputError } from '../domain/errors';
import { describeSlot, slotOf } from '../domain/events';
import { type FileChange, type Snapshot, withChanges } from '../domain/Snapshot';
import { groupBy } from '../domain/values';
import { planSync } from '../hooks-sync/planSync';
import { type Survey, surveyProject } from '../hooks-sync/survey';
import { loadFileRole } from '../roles/loadFileRole';
import { parseRole } from '../roles/parseRole';
import { readSettings } from '../roles/readSettings';
import { editJson, type JsonEdit } from '../support/editJson';
import { parseJsonDocument } from '../support/JsonDocument';
import { recordNames } from './recordSettings';

const asDeclaration = (hook: DeclaredCommand): object => ({
  command: hook.command,
  timeout: hook.timeout && `PT${hook.timeout}S`,
  filter: hook.filter,
  ...optionsOf(hook),
});

/** adds hooks to a JSON role file, or makes one whose slug is its name */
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

/** a hook that would make the role invalid stays where it is */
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

/** an entry that has only lost its tag is not hand-written, and a copy of it would outlive the role's next upgrade */
const leaveToRoles = (entries: HandWritten[], roles: DeclaredRole[]): HandWritten[] => {
  const authors = new Map(
    roles.flatMap(({ author, hooks }) => hooks.filter(isCommand).map((hook) => [identityOf(hook), author])),
  );
  return entries.map(({ line, place, ...entry }) => {
    const author = 'hook' in entry && authors.get(identityOf(entry.hook));
    return { line, place, ...(author ? { why: `${author} declares that hook already` } : entry) };
  });
};

const withoutDeclared = (hooks: DeclaredCommand[], role: DeclaredRole): DeclaredCommand[] => {
  const keyOf = (hook: DeclaredCommand): string =>
    `${describeSlot(slotOf(hook))}\0${hook.command}\0${variantOf(hook)}`;
  const declared = new Set(role.hooks.filter(isCommand).map(keyOf));
  return hooks.filter((hook) => !declared.has(keyOf(hook)));
};

const recordRoleFile = async (snapshot: Snapshot, name: string): Promise<FileChange> => {
  const project = await readSettings({ snapshot });
  const { document } = project.settingsAt;
  const edits = recordNames({ ...project, key: 'roles', names: [name] }).flatMap((part) => part.edits);
  return { path: document.file, before: document.original, after: editJson({ document, edits }) };
};

/** the hand-written hooks, and the changes that make a role file their owner; their entries stay in place, and get its tag */
export const planImport = async (input: {
  snapshot: Snapshot;
  path: string;
}): Promise<{ entries: HandWritten[]; changes: FileChange[] }> => {
  const { snapshot, path } = input;
  const settings = await snapshot.read(CLAUDE_SETTINGS);
  if (settings === null)
    throw new InputError(`there is no ${CLAUDE_SETTINGS} to import from`, {
      fix: "name the project's folder with --cwd",
    });
  const handWritten = sortHandWritten(settings).map(vet);
  if (hooksOf(handWritten).length === 0) return { entries: handWritten, changes: [] };

  const named = { name: `./${path}`, locate: () => ({}) };
  const before = await snapshot.read(path);
  // only a valid role can be added to
  if (before?.trim()) await loadFileRole({ snapshot, named });
  const recorded = await recordRoleFile(snapshot, named.name);
  const surveyWith = (roleFile: FileChange): Promise<Survey> =>
    surveyProject({
      snapshot: withChanges(snapshot, [roleFile, recorded]),
      options: { brains: ['claudecode'] },
    });

  const { roles } = await surveyWith(planRoleFile({ path, before, hooks: [] }));
  const own = roles.find(({ source }) => source.kind === 'file' && source.path === path) as DeclaredRole;
  const entries = leaveToRoles(
    handWritten,
    roles.filter((role) => role !== own),
  );
  if (hooksOf(entries).length === 0) return { entries, changes: [] };

  const roleFile = planRoleFile({ path, before, hooks: withoutDeclared(hooksOf(entries), own) });
  const survey = await surveyWith(roleFile);
  const others = [
    ...survey.roles.map(({ author }) => author),
    ...survey.brains.flatMap((brain) => survey.configs.open(brain).owners),
  ];
  // other roles' drift is for `sync`, and so are the lock file and the other agents
  const plan = planSync({
    ...survey,
    frozen: [...others, RUNTIME_AUTHOR].filter((author) => author !== own.author),
  });
  const changes = [roleFile, recorded, ...plan.changes.filter((change) => change.path === CLAUDE_SETTINGS)];
  return { entries, changes: changes.filter((change) => change.before !== change.after) };
};
