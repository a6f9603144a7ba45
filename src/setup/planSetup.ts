import { type Snapshot, withChanges } from '../domain/Snapshot';
import { syncSuppliedBrains } from '../hooks-sync/callSuppliers';
import { detectBrains } from '../hooks-sync/chooseBrains';
import { planSync } from '../hooks-sync/planSync';
import { describeNotice, describeScope, launcherOf } from '../hooks-sync/report/renderStatus';
import { surveyProject } from '../hooks-sync/survey';
import { chooseRoles } from '../roles/chooseRoles';
import { listNamedRoles } from '../roles/namedRoles';
import { dependsOnRuntime, type Manifest } from '../roles/readManifest';
import { readSettings } from '../roles/readSettings';
import { editJson } from '../support/editJson';
import type { JsonDocument } from '../support/JsonDocument';
import { findRepoTop } from '../support/paths';
import { splitList } from '../support/text';
import { addCommandOf, findPackageManager } from './packageManager';
import { planCommitHook } from './planCommitHook';
import { planWorkflow } from './planWorkflow';
import { addPostScripts, type ManifestEdits, recordNames } from './recordSettings';
import type { SetupPart } from './SetupPart';

interface Project {
  snapshot: Snapshot;
  manifest: Manifest;
}

/** the change to package.json, and the project as it will then be */
const editManifest = (
  { snapshot, document }: { snapshot: Snapshot; document: JsonDocument },
  parts: ManifestEdits[],
): { part: SetupPart; edited: Snapshot } => {
  if (parts.length === 0) return { part: {}, edited: snapshot };
  const after = editJson({ document, edits: parts.flatMap(({ edits }) => edits) });
  const purpose = parts.map((part) => part.purpose).join('; ');
  const changes = [{ path: document.file, before: document.original, after, purpose }];
  return { part: { changes }, edited: withChanges(snapshot, changes) };
};

const planBinding = async (snapshot: Snapshot, brains: string[]): Promise<SetupPart> => {
  const survey = await surveyProject({ snapshot, options: { brains } });
  const plan = planSync(survey);
  const unbound = survey.areBrainsDetected
    ? []
    : detectBrains(survey.configs).filter((brain) => !survey.brains.includes(brain));
  return {
    changes: plan.changes.map((change) => ({ ...change, purpose: 'the hooks' })),
    finish: () => syncSuppliedBrains(survey),
    notes: [
      ...plan.notices.map(describeNotice),
      ...unbound.map(
        ({ id }) => `${id} is here too, and is left alone. To bind it, run \`init --hooks ${id}\`.`,
      ),
      `bound: ${describeScope(plan)}`,
      // an agent skips hooks that it does not trust, often in silence
      ...(plan.changes.length > 0 ? survey.brains : [])
        .filter(({ trust }) => !trust.startsWith('none'))
        .map(({ id, trust }) => `before ${id} runs them: ${trust}`),
    ],
  };
};

const planUpkeep = async (project: Project, hasRuntime: boolean): Promise<SetupPart[]> => {
  const top = findRepoTop(project.snapshot.root);
  if (!top) return [{ notes: ['this is no git repository, so it gets no pre-commit line and no workflow'] }];
  const missing = hasRuntime
    ? []
    : [`the pre-commit line only warns until you run: ${addCommandOf(await findPackageManager(project))}`];
  return [
    await planCommitHook({ ...project, top }),
    await planWorkflow({ ...project, top }),
    { notes: missing },
  ];
};

/** all that `init` would write; every error is thrown here, before anything is */
export const planSetup = async (
  input: Project & { roles?: string[]; brains?: string[] },
): Promise<SetupPart[]> => {
  const { snapshot, manifest, roles = [], brains } = input;
  const hasRuntime = await dependsOnRuntime(input);
  const project = await readSettings({ snapshot });
  const { document } = project.settingsAt;
  const ofRoles = recordNames({ ...project, key: 'roles', names: roles });
  // before the edit, so that an error does not point at a line that was never written
  await chooseRoles({
    snapshot,
    ...project,
    names: listNamedRoles({ ...project, flag: roles }),
    owners: [],
    prune: false,
  });
  if (!brains)
    return [
      editManifest({ snapshot, document }, ofRoles).part,
      { notes: [`no hooks were bound. To bind them, run: ${launcherOf(hasRuntime)} init --hooks`] },
    ];

  const scripts = addPostScripts({ manifest, hasRuntime });
  const isOneFile = document.file === manifest.document.file;
  const ofScripts = editManifest({ snapshot, document: manifest.document }, isOneFile ? [] : scripts);
  const { part, edited } = editManifest({ snapshot: ofScripts.edited, document }, [
    ...ofRoles,
    ...recordNames({ ...project, key: 'brains', names: brains }),
    ...(isOneFile ? scripts : []),
  ]);
  const binding = await planBinding(edited, [
    ...(project.settings.brains ?? []).flatMap(splitList),
    ...brains,
  ]);
  return [part, ofScripts.part, binding, ...(await planUpkeep({ snapshot: edited, manifest }, hasRuntime))];
};
