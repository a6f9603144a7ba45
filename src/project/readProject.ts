import { registry } from '../adapters/registry';
import type { Agent } from '../domain/Agent';
import { type InputError, isInputError } from '../domain/errors';
import { SETTINGS_FILE, type SyncOptions } from '../domain/Settings';
import type { Snapshot } from '../domain/Snapshot';
import { groupBy, once } from '../domain/values';
import { isBuiltinRoleName } from '../roles/builtinRoles';
import { listNamedRoles } from '../roles/namedRoles';
import { dependsOnRuntime } from '../roles/readManifest';
import { type ProjectSettings, readSettings } from '../roles/readSettings';
import { listWords } from '../shell/listWords';
import { openFolder } from '../support/folder';
import { parseJsonDocument } from '../support/JsonDocument';
import { chooseAgents, detectAgents } from './chooseAgents';
import { findProjectRoot } from './findProject';
import type { Config } from './Hook';
import { listHooks } from './listHooks';
import type { AgentChoice, Project } from './Project';
import { readPlaces } from './places/readPlaces';
import { searchFiles } from './places/searchFiles';
import { readMergingConfigs } from './readMerge';
import { readDeclaredRoles, readSyncedRoles } from './readRoles';

/** Views ask for the same files, and each answer from git may cost a round trip. */
const readOnce = (source: Snapshot): Pick<Project, 'snapshot' | 'listAsked'> => {
  const asked = new Set<string>();
  const remember = <T>(ask: (path: string) => T): ((path: string) => T) => {
    const answers = new Map<string, T>();
    return (path) => {
      asked.add(path);
      if (!answers.has(path)) answers.set(path, ask(path));
      return answers.get(path) as T;
    };
  };
  const { read, readBytes, list, isLink } = source;
  return {
    snapshot: {
      ...source,
      read: remember(read),
      readBytes: readBytes && remember(readBytes),
      list: remember(list),
      isLink: isLink && remember(isLink),
    },
    listAsked: () => [...asked],
  };
};

const noSettings = (): ProjectSettings => ({
  manifest: null,
  settings: {},
  settingsAt: { document: parseJsonDocument({ file: SETTINGS_FILE, text: null }), path: [] },
});

const listConfigs = async (
  { options, agents, roles, configs, snapshot }: Project,
  search: () => Promise<string[]>,
): Promise<Config[]> => {
  // `sync` resolves a conflict only in a bound agent's file, so any other is judged with its markers.
  const read = (agent: Agent): Promise<Config[]> =>
    agents.includes(agent)
      ? configs.of({ agent, isBound: roles.length > 0 })
      : (configs.merge?.asItStands ?? configs).of({ agent, isBound: false });
  const chosen = options.brains?.length ? agents : registry.list();
  const [all, files] = await Promise.all([Promise.all(chosen.map(read)), search()]);
  // One dead link to a folder hides several files, and is listed once.
  const own = all.flatMap((each) =>
    Array.from(groupBy(each, ({ file }) => file).values(), ([first]) => first as Config),
  );
  return [...own, ...(await readPlaces({ snapshot, files, agents: chosen, own }))];
};

/**
 * .what = Reads a snapshot's settings, agents and roles, and its configs and hooks once they are asked for.
 * .why = A fault in the project is held as `error`, not thrown, because some views want the hooks all the same.
 */
export const readProject = async (input: {
  snapshot: Snapshot;
  options?: SyncOptions;
  /** Load no role, and take the hooks that the last `sync` wrote. An older commit has no install to load from. */
  isSyncedOnly?: boolean;
  /** The snapshot is the folder, with nothing laid over it, so caches that go by its files' stamps hold. */
  isOnDisk?: boolean;
}): Promise<Project> => {
  const { options = {} } = input;
  const { snapshot, listAsked } = readOnce(input.snapshot);
  const search = once(() => searchFiles(snapshot));
  // No verdict on git's snapshots is cached, so git searches them while the roles load. Whoever awaits it gets its error.
  if (snapshot.isTracked) search().catch(() => undefined);
  let error: InputError | null = null;
  // Each step rests on those before it, so none is tried after one has failed.
  const attempt = async <T>(step: () => T | Promise<T>): Promise<T | null> => {
    try {
      return error ? null : await step();
    } catch (cause) {
      if (!isInputError(cause)) throw cause;
      error = cause;
      return null;
    }
  };

  const [found, configs] = await Promise.all([
    attempt(() => readSettings({ snapshot })),
    readMergingConfigs({ snapshot }),
  ]);
  const settings = found ?? noSettings();
  if (options.strict) settings.settings = { ...settings.settings, strict: true };
  const hasRuntime = (await attempt(() => dependsOnRuntime({ snapshot, ...settings }))) ?? false;
  const prune = options.prune || (settings.settings.prune ?? false);
  const basis = { ...settings, root: snapshot.root, snapshot, options, configs, hasRuntime, prune };

  const names = (await attempt(() => listNamedRoles({ ...settings, flag: options.roles, listWords }))) ?? [];
  const hasBuiltinRole = names.some(({ name }) => isBuiltinRoleName(name));
  const agents: AgentChoice = (await attempt(() => chooseAgents({ ...basis, hasBuiltinRole }))) ?? {
    agents: detectAgents(configs),
    pruned: [],
    supplied: [],
    areAgentsDetected: true,
    notices: [],
  };
  const roles =
    (!input.isSyncedOnly &&
      (await attempt(() => readDeclaredRoles({ ...basis, ...agents, isOnDisk: input.isOnDisk, names })))) ||
    readSyncedRoles(configs);

  // With nothing to bind, a skipped agent loses nothing.
  const ofAgents = roles.roles.length + roles.owners.length > 0 ? agents.notices : [];
  const project: Project = {
    ...basis,
    ...agents,
    ...roles,
    notices: [...ofAgents, ...roles.notices],
    error,
    listAsked,
    listConfigs: once(() => listConfigs(project, search)),
    hooks: once(() => listHooks(project)),
  };
  return project;
};

/** The project around a folder, as it is on the disk. */
export const readFolder = (options: SyncOptions & { cwd?: string }): Promise<Project> =>
  readProject({
    snapshot: openFolder({ root: findProjectRoot({ cwd: options.cwd ?? '.' }) }),
    isOnDisk: true,
    options,
  });
