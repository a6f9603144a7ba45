import { registry } from '../adapters/registry';
import type { OpenedConfig } from '../domain/AgentConfig';
import { isPackageAuthor, isRhachetsOwnAuthor, RUNTIME_AUTHOR } from '../domain/author';
import type { DeclaredRole, HooksByAuthor } from '../domain/DeclaredRole';
import { InputError, isInputError } from '../domain/errors';
import { notice } from '../domain/Problem';
import { SETTINGS_FILE } from '../domain/Settings';
import { chooseRoles } from '../roles/chooseRoles';
import { disableHooks } from '../roles/disableHooks';
import { findConfigPath, loadConfigRole } from '../roles/loadFileRole';
import type { RoleName } from '../roles/namedRoles';
import { applyDenyRules } from './denyRules';
import type { AgentChoice, Project, RoleChoice } from './Project';
import type { Configs } from './readConfigs';

type Input = AgentChoice &
  Pick<Project, 'snapshot' | 'manifest' | 'settings' | 'settingsAt' | 'configs' | 'hasRuntime' | 'prune'>;

const unlessUnreadable = <T>(read: () => T): T | undefined => {
  try {
    return read();
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
};

/** The agents that are left alone count too, so that `--brains` does not change which roles are kept. */
const openConfigs = ({ configs, agents }: Pick<Input, 'configs' | 'agents'>): OpenedConfig[] =>
  registry.list().flatMap((agent) => {
    const open = () => (agent.config.isDetected(configs.files) ? configs.open(agent) : []);
    return agents.includes(agent) ? open() : (unlessUnreadable(open) ?? []);
  });

/** A missing package.json or settings file is no proof that a role was removed, so its entries stay. */
const refuseUnexplained = (input: Input & Pick<RoleChoice, 'roles' | 'owners'>): void => {
  const { roles, owners, manifest } = input;
  const hasManifest = Object.keys(manifest?.document.value ?? {}).length > 0;
  const { file, original } = input.settingsAt.document;
  const hasSettings = hasManifest || (file === SETTINGS_FILE && original !== null);
  const isUnaccounted = (owner: string): boolean => !(isPackageAuthor(owner) ? hasManifest : hasSettings);
  const unexplained = owners.find(
    (owner) =>
      owner !== RUNTIME_AUTHOR && isUnaccounted(owner) && !roles.some(({ author }) => author === owner),
  );
  if (!unexplained) return;
  const wanted = isPackageAuthor(unexplained) ? 'package.json' : `package.json or ${SETTINGS_FILE}`;
  const problem = manifest ? 'package.json is empty, so it cannot' : `there is no ${wanted} to`;
  throw new InputError(
    `${unexplained} owns hooks here, but ${problem} tell whether that role is still in use`,
    {
      fix: manifest ? 'restore it from git' : "run this in the project's folder, or name that with --cwd",
    },
  );
};

const UNBOUND_CONFIG = 'its hooks are not bound. To bind them, add rhachet-hooks to the devDependencies.';

/** The roles as they are declared now. Their code loads from the folder, whatever the snapshot. */
export const readDeclaredRoles = async (
  input: Input & { names: RoleName[]; isOnDisk?: boolean },
): Promise<RoleChoice> => {
  const { snapshot, configs, hasRuntime } = input;
  const opened = openConfigs(input);
  const owners = [
    ...opened.flatMap((config) => config.owners),
    ...[configs.lock(), ...input.supplied].flatMap(({ hooks }) => Object.keys(hooks)),
  ].filter((author) => !isRhachetsOwnAuthor(author));
  const untagged = opened.flatMap((config) => config.untagged ?? []);

  const configFile = await findConfigPath({ snapshot });
  const [chosen, configRole] = await Promise.all([
    chooseRoles({ ...input, owners, untagged }),
    configFile && hasRuntime ? loadConfigRole({ root: snapshot.root, path: configFile }) : [],
  ]);
  const { unenforced, ...denying } = await applyDenyRules({ ...input, roles: chosen.roles });
  const { roles, notices: ofDisable } = disableHooks({ ...input, roles: denying.roles.concat(configRole) });
  if (input.whyNoAgent && roles.length > 0) throw input.whyNoAgent;
  refuseUnexplained({ ...input, roles, owners });

  const notices = [
    ...(configFile && !hasRuntime ? [notice('config-unbound', UNBOUND_CONFIG, { file: configFile })] : []),
    ...roles.flatMap(({ author, warnings }) =>
      warnings.map((warning) => notice('declaration-warning', `${author}: ${warning}`)),
    ),
    ...roles.flatMap(({ author, leftOut }) =>
      leftOut?.length
        ? { ...notice('plugin-part', `${author} is bound without ${leftOut.join(', ')}`), author }
        : [],
    ),
    ...chosen.notices,
    ...ofDisable,
  ];
  return { roles, owners, unenforced, notices };
};

/** The roles as the last `sync` wrote them into the configs and the lock file. No code is loaded for that. */
export const readSyncedRoles = (configs: Configs): RoleChoice => {
  const hooks: HooksByAuthor = Object.assign(
    {},
    ...openConfigs({ configs, agents: [] }).map((config) => config.readHooks()),
    unlessUnreadable(configs.lock)?.hooks,
  );
  const owners = Object.keys(hooks).filter((author) => !isRhachetsOwnAuthor(author));
  const roles = owners.map(
    (author): DeclaredRole => ({
      author,
      slug: author,
      source: { kind: 'synced' },
      hooks: hooks[author] ?? [],
      warnings: [],
      loadedFrom: [],
    }),
  );
  return { roles, owners, unenforced: 0, notices: [] };
};
