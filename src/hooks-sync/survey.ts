import { needsAnchor } from '../adapters/claudecode/anchor';
import { registry } from '../adapters/registry';
import type { Agent } from '../domain/Agent';
import type { OpenedConfig } from '../domain/AgentConfig';
import { isPackageAuthor, isRhachetsOwnAuthor, RUNTIME_AUTHOR } from '../domain/author';
import type { DeclaredCommand, DeclaredRole } from '../domain/DeclaredRole';
import { InputError, isInputError } from '../domain/errors';
import { notice, type Problem } from '../domain/Problem';
import { SETTINGS_FILE, type SyncOptions } from '../domain/Settings';
import type { Snapshot } from '../domain/Snapshot';
import { isBuiltinRoleName } from '../roles/builtinRoles';
import { chooseRoles } from '../roles/chooseRoles';
import { disableHooks } from '../roles/disableHooks';
import { findConfigPath, loadConfigRole } from '../roles/loadFileRole';
import { listNamedRoles } from '../roles/namedRoles';
import { dependsOnRuntime, type Manifest } from '../roles/readManifest';
import { readRhachetScripts } from '../roles/readRhachetScripts';
import { type ProjectSettings, readSettings } from '../roles/readSettings';
import { listWords } from '../shell/listWords';
import { openFolder } from '../support/folder';
import { launcherOf } from '../support/launcher';
import { findProjectRoot } from '../support/paths';
import { chooseBrains } from './chooseBrains';
import { findOtherRuntime, type OtherRuntime } from './chooseRuntime';
import { applyDenyRules, noticeUnenforced } from './denyRules';
import { type MergingConfigs, readMergingConfigs } from './mergeConflicts';
import type { SuppliedBrain } from './suppliers/planSuppliedBrain';

/** all that a plan is made from */
export interface Survey extends ProjectSettings {
  root: string;
  roles: DeclaredRole[];
  /** authors whose entries stay as they are, whatever they declare */
  frozen: string[];
  brains: Agent[];
  /** brains that the setting no longer names, and from which `--prune` takes our entries */
  pruned: Agent[];
  supplied: SuppliedBrain[];
  /** no one named the brains, so their files are how they are known */
  areBrainsDetected: boolean;
  /** an install gives the project this package */
  hasRuntime: boolean;
  otherRuntime?: OtherRuntime;
  prune: boolean;
  /** A command for Claude Code would miss its files after the agent's `cd`. */
  needsAnchor: boolean;
  configs: MergingConfigs;
  /** how many deny rules some bound agent does not follow, for want of the role `permissions` */
  unenforced?: number;
  notices: Problem[];
}

/** also those in the brains that are left alone, so that `--brains` does not change which roles are kept */
const openConfigs = ({ configs, brains }: Pick<Survey, 'configs' | 'brains'>): OpenedConfig[] =>
  registry.list().flatMap((adapter) => {
    try {
      return adapter.config.isDetected(configs.files) ? configs.open(adapter) : [];
    } catch (error) {
      if (brains.includes(adapter) || !isInputError(error)) throw error;
      return [];
    }
  });

/** the authors that have entries anywhere, and the entries that may have lost their tag */
const findOwners = (
  input: Pick<Survey, 'configs' | 'brains' | 'supplied'>,
): { owners: string[]; untagged: DeclaredCommand[] } => {
  const opened = openConfigs(input);
  const owners = [
    ...opened.flatMap((config) => config.owners),
    ...[input.configs.lock(), ...input.supplied].flatMap(({ hooks }) => Object.keys(hooks)),
  ].filter((author) => !isRhachetsOwnAuthor(author));
  return { owners, untagged: opened.flatMap((config) => config.untagged ?? []) };
};

const noticeWarnings = ({ author, warnings }: DeclaredRole): Problem[] =>
  warnings.map((warning) => notice('declaration-warning', `${author}: ${warning}`));

const noticeUnboundConfig = (file: string): Problem =>
  notice(
    'config-unbound',
    'its hooks are not bound. To bind them, add rhachet-hooks to the devDependencies.',
    { file },
  );

const noticeScripts = async (manifest: Manifest | null, hasRuntime: boolean): Promise<Problem[]> => {
  const scripts = (await readRhachetScripts({ ...manifest, listWords }))
    .filter(({ lacksSync }) => lacksSync)
    .map(({ script }) => `"${script}"`);
  const message = `rhachet's own hook sync, in ${scripts.join(' and ')}, misplaces after-tool and compaction hooks again. To have ours follow it, run \`${launcherOf(hasRuntime)} init --hooks\`, which adds a post script.`;
  return scripts.length > 0 ? [notice('rhachet-resyncs', message, { file: 'package.json' })] : [];
};

/** entries are removed only on a file's word that their role is gone, and never because that file is absent */
const refuseUnexplained = (input: ProjectSettings & { roles: DeclaredRole[]; owners: string[] }): void => {
  const { roles, owners } = input;
  const hasManifest = Object.keys(input.manifest?.document.value ?? {}).length > 0;
  const { file, original } = input.settingsAt.document;
  const hasSettings = hasManifest || (file === SETTINGS_FILE && original !== null);
  const isUnaccounted = (owner: string): boolean => !(isPackageAuthor(owner) ? hasManifest : hasSettings);
  const unexplained = owners.find(
    (owner) =>
      owner !== RUNTIME_AUTHOR && isUnaccounted(owner) && !roles.some(({ author }) => author === owner),
  );
  if (unexplained) {
    const wanted = isPackageAuthor(unexplained) ? 'package.json' : `package.json or ${SETTINGS_FILE}`;
    const problem = input.manifest ? 'package.json is empty, so it cannot' : `there is no ${wanted} to`;
    throw new InputError(
      `${unexplained} owns hooks here, but ${problem} tell whether that role is still in use`,
      {
        fix: input.manifest
          ? 'restore it from git'
          : "run this in the project's folder, or name that with --cwd",
      },
    );
  }
};

/** reads what is declared and what is; any error is thrown here, before a plan exists */
export const surveyProject = async (input: {
  snapshot: Snapshot;
  options: SyncOptions;
  /** the caller judges hand-written hooks too, which need neither a role nor a bound brain */
  needsNoRole?: boolean;
  /** the caller names the role `permissions` for deny rules that are not enforced, so they are enough to bind */
  bindsDenyRules?: boolean;
}): Promise<Survey> => {
  const { snapshot, options } = input;
  const { root } = snapshot;
  const [project, configs, configFile] = await Promise.all([
    readSettings({ snapshot }),
    readMergingConfigs({ snapshot }),
    findConfigPath({ snapshot }),
  ]);
  const { manifest, settings } = project;
  const hasRuntime = await dependsOnRuntime({ snapshot, manifest });
  const prune = options.prune || (settings.prune ?? false);
  const names = await listNamedRoles({ ...project, flag: options.roles, listWords });
  const {
    notices: ofBrains,
    whyNone,
    ...chosenBrains
  } = await chooseBrains({
    root,
    flag: options.brains,
    ...project,
    configs,
    prune,
    usesRuntime: hasRuntime || configs.lock().exists || names.some(({ name }) => isBuiltinRoleName(name)),
  });
  if (whyNone && !input.needsNoRole) throw whyNone;

  const { owners, untagged } = findOwners({ configs, ...chosenBrains });
  const [chosen, configRole] = await Promise.all([
    chooseRoles({ snapshot, ...project, names, owners, untagged, prune }),
    configFile && hasRuntime ? loadConfigRole({ root, path: configFile }) : undefined,
  ]);
  const denying = await applyDenyRules({ snapshot, configs, roles: chosen.roles, ...chosenBrains });
  const declared = [...denying.roles, ...(configRole ? [configRole] : [])];
  const { roles, notices: ofDisable } = disableHooks({ ...project, roles: declared });
  if (whyNone && roles.length > 0) throw whyNone;
  refuseUnexplained({ ...project, roles, owners });
  const isUnused = roles.length === 0 && owners.length === 0;
  const otherRuntime = await findOtherRuntime({ snapshot, manifest, configs });
  // Only the project's own version can add the role that enforces them.
  const unenforced = otherRuntime?.isPinned ? 0 : denying.unenforced;
  if (isUnused && !input.needsNoRole && !(input.bindsDenyRules && unenforced > 0))
    throw new InputError('no role is named and no hook has an owner, so there is nothing to check', {
      code: 'nothing-to-check',
      fix: configFile
        ? `to bind the hooks of ${configFile}, add rhachet-hooks to the devDependencies of a package.json`
        : 'name a role, as in `rhachet-hooks init --roles guard`, or with --roles',
    });

  const notices = [
    // with nothing to bind, a skipped brain loses nothing
    ...(isUnused ? [] : ofBrains),
    ...(configFile && !hasRuntime ? [noticeUnboundConfig(configFile)] : []),
    ...roles.flatMap(noticeWarnings),
    ...chosen.notices,
    ...ofDisable,
    ...(unenforced > 0 && roles.length > 0 ? [noticeUnenforced(unenforced)] : []),
    ...(await noticeScripts(manifest, hasRuntime)),
  ];
  return {
    root,
    ...project,
    roles,
    frozen: [],
    ...chosenBrains,
    hasRuntime,
    otherRuntime,
    prune,
    configs,
    needsAnchor: await needsAnchor(
      roles.flatMap(({ hooks }) => hooks),
      chosenBrains.brains,
    ),
    unenforced,
    notices,
  };
};

/** the project around a folder, as it is on the disk */
export const surveyFolder = (options: SyncOptions & { cwd?: string }): Promise<Survey> =>
  surveyProject({ snapshot: openFolder({ root: findProjectRoot({ cwd: options.cwd ?? '.' }) }), options });
