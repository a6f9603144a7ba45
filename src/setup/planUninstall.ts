import { posix } from 'node:path';
import { CLAUDE_SETTINGS } from '../adapters/claudecode/config';
import { handBackEntries } from '../adapters/claudecode/handBack';
import { registry } from '../adapters/registry';
import { readHookTable } from '../adapters/table/HookTable';
import { removePlaceholders } from '../adapters/table/placeholders';
import { readAllSaves } from '../builtins/undo/findStores';
import { needsRuntime } from '../domain/AgentWire';
import { authorOfRoleFile, isPackageAuthor, isRhachetsOwnAuthor } from '../domain/author';
import type { PlanPart } from '../domain/Plan';
import { COPIES_FOLDER } from '../domain/RoleCopy';
import { type Snapshot, withChanges } from '../domain/Snapshot';
import { keepLink } from '../hooks-sync/planAgents';
import { planWithRuntime } from '../hooks-sync/planWithRuntime';
import { syncSuppliedAgents } from '../hooks-sync/suppliers/callSuppliers';
import { findDroppedAgents } from '../project/droppedAgents';
import type { Project } from '../project/Project';
import { readConfigs } from '../project/readConfigs';
import { readProject } from '../project/readProject';
import { findSuppliedAgent } from '../project/suppliedAgents';
import { describeNotice } from '../report/wording';
import { planCopyRemoval } from '../roles/copies/changeCopy';
import { listCopyNames } from '../roles/copies/readCopy';
import { findConfigPath } from '../roles/loadFileRole';
import { isRoleFileName } from '../roles/namedRoles';
import { readManifest } from '../roles/readManifest';
import { parseJsonDocument } from '../support/JsonDocument';
import { findRepoTop } from '../support/paths';
import { splitList } from '../support/text';
import { TEST_FILE } from '../trial/readCases';
import { findPackageManager } from './packageManager';
import { planCommitHookRemoval } from './planCommitHook';
import { planWorkflowRemoval } from './planWorkflow';
import { planPostScriptRemoval } from './postScripts';
import { planSettingsRemoval } from './recordSettings';
import { readOriginal, restoreOriginal } from './restoreOriginal';
import { joinChanges, type SetupChange, type SetupPart, withPurpose } from './SetupPart';

/** A role file's hooks are the team's own, so Claude Code keeps them as hand-written ones. */
const planHandBack = async ({ snapshot, settings }: Project): Promise<SetupChange[]> => {
  const path = CLAUDE_SETTINGS;
  const before = await snapshot.read(path);
  if (before === null || !/rhachet-hooks|repo=/.test(before)) return [];
  const after = handBackEntries({
    text: before,
    original: await readOriginal({ root: snapshot.root, path }),
    isHandedBack: (author) => author.startsWith(authorOfRoleFile('')),
    readers: registry
      .list()
      .flatMap(({ id, readsClaudeSettings }) => (readsClaudeSettings ? { id, ...readsClaudeSettings } : [])),
    isClosed: settings.failMode === 'closed',
  });
  return after === before ? [] : [{ path, before, after, purpose: 'the hooks' }];
};

/** Takes out every owned entry, the lock file and the runtime, whichever agents the settings name. */
const planRemoval = async (snapshot: Snapshot, { settings }: Project): Promise<PlanPart> => {
  const configs = await readConfigs({ snapshot });
  return planWithRuntime({
    configs,
    settings,
    agents: registry
      .list()
      .filter((agent) =>
        needsRuntime(agent) ? configs.callsRuntime(agent) : agent.config.isDetected(configs.files),
      ),
    hooks: {},
    prune: true,
    isFrozen: ({ author }) => isRhachetsOwnAuthor(author),
    isKnownByFile: false,
  });
};

/** A supplier's package that is gone is passed over, since only its code could remove its hooks. */
const findSupplied = async (project: Project): Promise<Project['supplied']> => {
  const slugs = (project.settings.brains ?? []).flatMap(splitList).filter((name) => !registry.get(name));
  const found = await Promise.all(slugs.map((slug) => findSuppliedAgent({ ...project, slug })));
  const supplied = found.filter((agent) => agent !== null);
  return [...supplied, ...(await findDroppedAgents({ ...project, supplied }))];
};

/** Removes the placeholders that `sync` leaves in Codex's file, and names the hooks that move by it. */
const planPlaceholderRemoval = async (snapshot: Snapshot): Promise<SetupPart> => {
  const path = '.codex/hooks.json';
  const before = await snapshot.read(path);
  if (!before?.includes('rhachet-hooks')) return {};
  const document = parseJsonDocument({ file: path, text: before });
  const { text: after, moved } = removePlaceholders(
    readHookTable({ document, layout: { base: ['hooks'], shape: 'grouped' } }),
  );
  return {
    changes: after === before ? [] : [{ path, before, after, purpose: 'the hooks' }],
    notes: moved.map(
      ({ event, value }) =>
        `Codex skips the ${event} hook \`${value.command ?? value.type}\`, which has moved up in ${path}, until each teammate approves it again in /hooks`,
    ),
  };
};

const planUnbinding = async (project: Project): Promise<SetupPart> => {
  const { root, snapshot } = project;
  const handedBack = await planHandBack(project);
  const plan = await planRemoval(withChanges(snapshot, handedBack), project);
  const supplied = await findSupplied(project);
  const placeholders = await planPlaceholderRemoval(withChanges(snapshot, plan.changes));
  const changes = [...handedBack, ...plan.changes.map(withPurpose), ...(placeholders.changes ?? [])];
  const restored = joinChanges(changes).map((change) => restoreOriginal({ root, change }));
  const hadPackageRoles = plan.findings.some(({ author }) => isPackageAuthor(author ?? ''));
  return {
    // The lock file and the runtime go last, after the entries that call them.
    changes: (await Promise.all(restored)).map((change) => keepLink(change, project.configs)).reverse(),
    finish: () => syncSuppliedAgents({ root, roles: [], supplied }),
    notes: [
      ...plan.notices.filter(({ kind }) => kind === 'format').map(describeNotice),
      ...(placeholders.notes ?? []),
      ...(hadPackageRoles
        ? ['the hooks of role packages are gone too; `rhachet init --hooks` writes them for Claude Code']
        : []),
    ],
  };
};

/** A part that was declined belongs to a template, and stays. */
const planUpkeepRemoval = async (snapshot: Snapshot, { settings }: Project): Promise<SetupPart[]> => {
  const top = findRepoTop(snapshot.root);
  if (!top) return [];
  const { preCommit = true, workflow = true } = settings.setup ?? {};
  const unlessDeclined = (isOurs: boolean, part: SetupPart): SetupPart =>
    isOurs
      ? part
      : {
          notes: [
            ...(part.changes ?? []).map(({ path }) => `${path} stays, since "setup" leaves it to you`),
            ...(part.notes ?? []),
          ],
        };
  return [
    unlessDeclined(preCommit, await planCommitHookRemoval({ snapshot, top })),
    unlessDeclined(workflow, await planWorkflowRemoval({ snapshot, top })),
  ];
};

const planCopiesRemoval = async (snapshot: Snapshot): Promise<SetupPart> => {
  const { changes, notices } = await planCopyRemoval({ snapshot, names: await listCopyNames(snapshot) });
  return {
    changes: changes.map((change) => ({ ...change, purpose: 'the copied roles' })),
    notes: notices.map(describeNotice),
  };
};

/** The copies are named because they may hold secrets, and lie where no one would look for them. */
const describeWhatStays = async (project: Project): Promise<string[]> => {
  const { root, snapshot, settings } = project;
  const named = (settings.roles ?? []).filter(isRoleFileName).map((name) => posix.join(name, '.'));
  const own = [
    ...named.filter((path) => !path.startsWith(`${COPIES_FOLDER}/`)),
    (await findConfigPath({ snapshot })) ?? [],
    (await snapshot.read(TEST_FILE)) === null ? [] : TEST_FILE,
  ].flat();
  const stores = [...new Set(readAllSaves(root).map(({ store }) => store))];
  return [
    ...(own.length > 0 ? [`your own files stay: ${own.join(', ')}`] : []),
    ...stores.map((store) => `undo's copies, which may hold secrets, stay until you delete ${store}`),
  ];
};

const describeLastStep = async ({ snapshot, hasRuntime }: Project): Promise<string[]> => {
  if (!hasRuntime) return [];
  const { name } = await findPackageManager({ snapshot });
  return [`to remove the package itself, run: ${name} remove rhachet-hooks`];
};

/** Takes out all that `init`, `add` and `sync` added. Role files, edited copies, the config file and the audit trail stay. */
export const planUninstall = async ({ snapshot }: { snapshot: Snapshot }): Promise<SetupPart[]> => {
  // No role is loaded, so a role package that is broken or gone is no obstacle. Settings that are not valid are one.
  const project = await readProject({ snapshot, isSyncedOnly: true });
  if (project.error && project.settingsAt.document.original === null) throw project.error;
  // The settings, a post script and a lint-staged task may all be in package.json, so each edit builds on the last.
  const settings = planSettingsRemoval(project);
  const withoutSettings = withChanges(snapshot, settings.changes ?? []);
  const scripts = planPostScriptRemoval(await readManifest({ snapshot: withoutSettings }));
  return [
    await planUnbinding(project),
    await planCopiesRemoval(snapshot),
    settings,
    scripts,
    ...(await planUpkeepRemoval(withChanges(withoutSettings, scripts.changes ?? []), project)),
    { notes: [...(await describeWhatStays(project)), ...(await describeLastStep(project))] },
  ];
};
