import { CLAUDE_SETTINGS } from '../../adapters/claudecode/claudeConfig';
import { type HandWritten, sortHandWritten } from '../../adapters/claudecode/sortHandWritten';
import { RUNTIME_AUTHOR } from '../../domain/author';
import { DoubtError } from '../../domain/errors';
import { editJson } from '../../domain/json/editJson';
import type { FileChange, Snapshot } from '../../domain/Snapshot';
import { withChanges } from '../../domain/withChanges';
import { planSync } from '../../hooks-sync/planSync';
import { surveyProject } from '../../hooks-sync/surveyProject';
import { loadFileRole } from '../../roles/loadFileRole';
import { parseRole } from '../../roles/parseRole';
import { type Manifest, readManifest } from '../../roles/readManifest';
import { recordNames } from '../init/recordSettings';
import { asDeclaration, planRoleFile } from './planRoleFile';

/** a hook that would make the role invalid stays where it is */
const vet = (entry: HandWritten): HandWritten => {
  if (!('hook' in entry)) return entry;
  const { hook, ...where } = entry;
  const { flaw } = parseRole({ slug: 'role', hooks: { onBrain: { [hook.event]: [asDeclaration(hook)] } } });
  return flaw ? { ...where, why: `its ${flaw.message.replace(/^\S+\]\./, '')}` } : entry;
};

/** a team with no package.json gets one, as the settings live there */
const recordRoleFile = async (snapshot: Snapshot, name: string): Promise<FileChange> => {
  const [path, before] = ['package.json', await snapshot.read('package.json')];
  const seeded = withChanges(snapshot, [{ path, before, after: before ?? '{\n  "private": true\n}\n' }]);
  const manifest = (await readManifest({ snapshot: seeded })) as Manifest;
  const edits = recordNames({ manifest, key: 'roles', names: [name] }).flatMap((part) => part.edits);
  return { path, before, after: editJson({ document: manifest.document, edits }) };
};

/** the hand-written hooks, and the changes that make a role file their owner; their entries stay in place, and get its tag */
export const planImport = async (input: {
  snapshot: Snapshot;
  path: string;
}): Promise<{ entries: HandWritten[]; changes: FileChange[] }> => {
  const { snapshot, path } = input;
  const settings = await snapshot.read(CLAUDE_SETTINGS);
  if (settings === null)
    throw new DoubtError(`there is no ${CLAUDE_SETTINGS} to import from`, {
      mend: "name the project's folder with --cwd",
    });
  const entries = sortHandWritten(settings).map(vet);
  const hooks = entries.flatMap((entry) => ('hook' in entry ? entry.hook : []));
  if (hooks.length === 0) return { entries, changes: [] };

  const named = { name: `./${path}`, locate: () => ({}) };
  const before = await snapshot.read(path);
  // only a valid role can be added to
  if (before?.trim()) await loadFileRole({ snapshot, named });
  const declared = [planRoleFile({ path, before, hooks }), await recordRoleFile(snapshot, named.name)];

  const survey = await surveyProject({
    snapshot: withChanges(snapshot, declared),
    options: { brains: ['claudecode'] },
  });
  const own = survey.roles.find(({ source }) => source.kind === 'file' && source.path === path)?.author;
  const others = [
    ...survey.roles.map(({ author }) => author),
    ...survey.brains.flatMap((brain) => survey.configs.open(brain).owners),
  ];
  // other roles' drift is for `sync`, and so are the lock file and the other agents
  const plan = planSync({ ...survey, held: [...others, RUNTIME_AUTHOR].filter((author) => author !== own) });
  const changes = [...declared, ...plan.changes.filter((change) => change.path === CLAUDE_SETTINGS)];
  return { entries, changes: changes.filter((change) => change.before !== change.after) };
};
