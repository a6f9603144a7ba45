import { registry } from '../adapters/registry';
import { isRhachetsOwnAuthor, RUNTIME_AUTHOR } from '../domain/author';
import type { OpenedConfig } from '../domain/BrainConfig';
import type { DeclaredRole } from '../domain/DeclaredRole';
import { DoubtError, isDoubtError, NOTHING_TO_CHECK } from '../domain/errors';
import type { Notice } from '../domain/Finding';
import type { Snapshot } from '../domain/Snapshot';
import type { SyncOptions } from '../domain/SyncOptions';
import { chooseRoles } from '../roles/chooseRoles';
import { dependsOnRuntime } from '../roles/dependsOnRuntime';
import { listNamedRoles } from '../roles/listNamedRoles';
import { findConfigPath, loadConfigRole } from '../roles/loadFileRole';
import { type Manifest, readManifest } from '../roles/readManifest';
import { findScriptsWithoutSync } from '../roles/readRhachetScripts';
import { ADD_RUNTIME, chooseBrains } from './chooseBrains';
import { readConfigs } from './readConfigs';
import { launcherOf } from './report/fixCommandOf';
import type { Survey } from './Survey';

/** also those in the brains that are left alone, so that `--brains` does not change which roles are kept */
const openConfigs = ({ configs, brains }: Pick<Survey, 'configs' | 'brains'>): OpenedConfig[] =>
  registry.list().flatMap((adapter) => {
    try {
      return adapter.config.isDetected(configs.files) ? configs.open(adapter) : [];
    } catch (error) {
      if (brains.includes(adapter) || !isDoubtError(error)) throw error;
      return [];
    }
  });

const noticeScripts = (manifest: Manifest | null, hasRuntime: boolean): Notice[] => {
  const scripts = findScriptsWithoutSync(manifest?.scripts ?? {}).map((script) => `"${script}"`);
  const message = `rhachet's own hook sync, in ${scripts.join(' and ')}, misplaces after-tool and compaction hooks again. To have ours follow it, run \`${launcherOf(hasRuntime)} init --hooks\`, which adds a post script.`;
  return scripts.length > 0 ? [{ kind: 'script', file: 'package.json', message }] : [];
};

const refuseDoubts = (input: {
  manifest: Manifest | null;
  roles: DeclaredRole[];
  owners: string[];
  hasRuntime: boolean;
}): void => {
  const { roles, owners } = input;
  const unexplained =
    !input.manifest &&
    owners.find((owner) => owner !== RUNTIME_AUTHOR && !roles.some(({ author }) => author === owner));
  if (unexplained)
    throw new DoubtError(
      `${unexplained} owns hooks here, but there is no package.json to tell whether that role is still in use`,
      {
        mend: "run this in the project's folder, or name that with --cwd",
      },
    );
  if (roles.length === 0 && owners.length === 0)
    throw new DoubtError(`no role is named and no hook has an owner, ${NOTHING_TO_CHECK}`, {
      mend: 'name a role, as in `rhachet-hooks init --roles guard`, or with --roles',
    });
  const builtin = roles.find(({ source }) => source.kind === 'builtin');
  if (builtin && !input.hasRuntime)
    throw new DoubtError(
      `the role "${builtin.slug}" runs in the rhachet-hooks package, which is not a dependency`,
      { mend: ADD_RUNTIME },
    );
};

/** reads what is declared and what is; any doubt is thrown here, before a plan exists */
export const surveyProject = async (input: { snapshot: Snapshot; options: SyncOptions }): Promise<Survey> => {
  const { snapshot, options } = input;
  const { root } = snapshot;
  const [manifest, configs, configFile] = await Promise.all([
    readManifest({ snapshot }),
    readConfigs({ snapshot }),
    findConfigPath({ snapshot }),
  ]);
  const hasRuntime = await dependsOnRuntime({ snapshot, manifest });
  const { notices, ...chosenBrains } = await chooseBrains({
    root,
    flag: options.brains,
    manifest,
    configs,
    hasRuntime,
  });

  const opened = openConfigs({ configs, ...chosenBrains });
  const owners = [
    ...opened.flatMap((config) => config.owners),
    ...[configs.lock(), ...chosenBrains.supplied].flatMap(({ hooks }) => Object.keys(hooks)),
  ].filter((author) => !isRhachetsOwnAuthor(author));
  const untagged = opened.flatMap((config) => config.untagged ?? []);
  const prune = options.prune || (manifest?.settings.prune ?? false);
  const names = listNamedRoles({ manifest, flag: options.roles });
  const [chosen, configRole] = await Promise.all([
    chooseRoles({ snapshot, manifest, names, owners, untagged, prune }),
    configFile && hasRuntime ? loadConfigRole({ root, path: configFile }) : undefined,
  ]);
  const roles = configRole ? [...chosen.roles, configRole] : chosen.roles;
  refuseDoubts({ manifest, roles, owners, hasRuntime });

  if (configFile && !hasRuntime)
    notices.push({
      kind: 'skipped',
      file: configFile,
      message: `its hooks are not bound. To bind them, ${ADD_RUNTIME}.`,
    });
  notices.push(
    ...roles.flatMap(({ author, warnings }) =>
      warnings.map((warning): Notice => ({ kind: 'declaration', message: `${author}: ${warning}` })),
    ),
    ...chosen.notices,
    ...noticeScripts(manifest, hasRuntime),
  );
  return { root, manifest, roles, held: [], ...chosenBrains, hasRuntime, prune, configs, notices };
};
