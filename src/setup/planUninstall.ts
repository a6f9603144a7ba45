import { CLAUDE_SETTINGS } from '../adapters/claudecode/config';
import { handBackEntries } from '../adapters/claudecode/handBack';
import { registry } from '../adapters/registry';
import { readHookTable } from '../adapters/table/HookTable';
import { removePlaceholders } from '../adapters/table/placeholders';
import { needsRuntime } from '../domain/AgentWire';
import { authorOfRoleFile, isPackageAuthor } from '../domain/author';
import { type Snapshot, withChanges } from '../domain/Snapshot';
import { planSync } from '../hooks-sync/planSync';
import { syncSuppliedBrains } from '../hooks-sync/suppliers/callSuppliers';
import type { Survey } from '../hooks-sync/survey';
import { readConfigs } from '../project/readConfigs';
import { readProject } from '../project/readProject';
import { findSuppliedBrain } from '../project/suppliedAgents';
import { describeNotice } from '../report/wording';
import { dependsOnRuntime, readManifest } from '../roles/readManifest';
import { type ProjectSettings, readSettings } from '../roles/readSettings';
import { parseJsonDocument } from '../support/JsonDocument';
import { findRepoTop } from '../support/paths';
import { splitList } from '../support/text';
import { findPackageManager } from './packageManager';
import { planCommitHookRemoval } from './planCommitHook';
import { planWorkflowRemoval } from './planWorkflow';
import { planPostScriptRemoval } from './postScripts';
import { planSettingsRemoval } from './recordSettings';
import { readOriginal, restoreOriginal } from './restoreOriginal';
import { joinChanges, type SetupChange, type SetupPart } from './SetupPart';

/** A role file's hooks are the team's own, so Claude Code keeps them as hand-written ones. */
const planHandBack = async (snapshot: Snapshot, { settings }: ProjectSettings): Promise<SetupChange[]> => {
  const path = CLAUDE_SETTINGS;
  const before = await snapshot.read(path);
  if (before === null || !/rhachet-hooks|repo=/.test(before)) return [];
  const after = await handBackEntries({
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

/** the project as if no role were declared; it loads none, so a role package that is broken or gone is no obstacle */
const surveyWithoutRoles = async (snapshot: Snapshot, project: ProjectSettings): Promise<Survey> => {
  const { root } = snapshot;
  const synced = await readProject({ snapshot, isSyncedOnly: true });
  const configs = await readConfigs({ snapshot });
  const slugs = (project.settings.brains ?? []).flatMap(splitList).filter((name) => !registry.get(name));
  const supplied = await Promise.all(slugs.map((slug) => findSuppliedBrain({ root, ...project, slug })));
  return {
    ...synced,
    roles: [],
    frozen: [],
    needsAnchor: false,
    agents: registry
      .list()
      .filter(
        (adapter) =>
          configs.callsRuntime(adapter) ||
          (!needsRuntime(adapter) && adapter.config.isDetected(configs.files)),
      ),
    pruned: [],
    supplied: supplied.filter((brain) => brain !== null),
    areAgentsDetected: false,
    hasRuntime: true,
    prune: true,
    // The hooks that rhachet stored in the lock file would keep the runtime bound.
    configs: { ...configs, lock: () => ({ ...configs.lock(), hooks: {} }) },
    notices: [],
  };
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

const planUnbinding = async (snapshot: Snapshot, project: ProjectSettings): Promise<SetupPart> => {
  const handedBack = await planHandBack(snapshot, project);
  const survey = await surveyWithoutRoles(withChanges(snapshot, handedBack), project);
  const plan = planSync(survey);
  const placeholders = await planPlaceholderRemoval(withChanges(snapshot, plan.changes));
  const changes = [
    ...handedBack,
    ...plan.changes.map((change) => ({
      ...change,
      purpose: change.isGenerated ? 'the runtime' : 'the hooks',
    })),
    ...(placeholders.changes ?? []),
  ];
  const restored = joinChanges(changes).map((change) => restoreOriginal({ root: snapshot.root, change }));
  const hadPackageRoles = plan.findings.some(({ author }) => isPackageAuthor(author ?? ''));
  return {
    // The lock file and the runtime go last, after the entries that call them.
    changes: (await Promise.all(restored)).reverse(),
    finish: () => syncSuppliedBrains(survey),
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
const planUpkeepRemoval = async (snapshot: Snapshot, { settings }: ProjectSettings): Promise<SetupPart[]> => {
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

const describeLastStep = async (snapshot: Snapshot, project: ProjectSettings): Promise<string[]> => {
  if (!(await dependsOnRuntime({ snapshot, ...project }))) return [];
  const { name } = await findPackageManager({ snapshot });
  return [`to remove the package itself, run: ${name} remove rhachet-hooks`];
};

/** Takes out all that `init` and `sync` added. Role files, the config file and the audit trail stay. */
export const planUninstall = async ({ snapshot }: { snapshot: Snapshot }): Promise<SetupPart[]> => {
  const project = await readSettings({ snapshot });
  // The settings, a post script and a lint-staged task may all be in package.json, so each edit builds on the last.
  const settings = planSettingsRemoval(project);
  const withoutSettings = withChanges(snapshot, settings.changes ?? []);
  const scripts = await planPostScriptRemoval(await readManifest({ snapshot: withoutSettings }));
  return [
    await planUnbinding(snapshot, project),
    settings,
    scripts,
    ...(await planUpkeepRemoval(withChanges(withoutSettings, scripts.changes ?? []), project)),
    { notes: await describeLastStep(snapshot, project) },
  ];
};
