import { posix } from 'node:path';
import { claudeCode } from '../../adapters/registry';
import type { Agent, HookFile } from '../../domain/Agent';
import { PLUGIN_HOOKS } from '../../domain/plugin';
import type { Snapshot } from '../../domain/Snapshot';
import type { Config, Scope } from '../Hook';
import { readAgentConfigs, readTable } from '../readAgentConfigs';
import { foldersOf } from '../readEntries';
import { findPlugins } from './findPlugins';
import { FRONTMATTER_FOLDERS, readFrontmatter } from './readFrontmatter';
import { readPluginConfigs } from './readPlugins';
import { readUnreadFiles } from './readUnreadFiles';
import { foldersWith } from './searchFiles';
import { setAside, whyAside } from './setAside';

interface Search {
  snapshot: Snapshot;
  agents: Agent[];
  files: string[];
}

const sharedFilesOf = ({ files }: Agent): HookFile[] =>
  files.filter(({ path, isPersonal }) => path[0] !== '~' && !isPersonal);

/** The folders below the project in which an agent would find hooks, were it started there. */
const listNested = (agent: Agent, files: string[]): string[] => {
  const paths = [...sharedFilesOf(agent).map(({ path }) => path), ...(agent.unreadFiles ?? [])];
  if (agent === claudeCode)
    paths.push(...Object.keys(FRONTMATTER_FOLDERS).map((name) => `.claude/${name}/*`));
  const folders = paths.flatMap((path) => {
    const [start, hasStar] = [`/${path.replace(/\*.*/, '')}`, path.includes('*')];
    return hasStar
      ? files.flatMap((file) => (file.includes(start) ? file.slice(0, file.indexOf(start)) : []))
      : foldersWith(files, path);
  });
  return [...new Set(folders)].filter((folder) => folder !== '.');
};

/** What a project has beside its configs: frontmatter, and the files that its agent never reads. */
const readBesideConfigs = async (
  input: { agent: Agent; snapshot: Snapshot; scope?: Scope },
  configs: Config[],
): Promise<Config[]> => {
  const { agent, snapshot, scope } = input;
  const folder = scope?.folder ?? '.';
  const holder = { ...input, folders: foldersOf(agent, snapshot.root, folder) };
  const parts = Object.entries(agent === claudeCode ? FRONTMATTER_FOLDERS : {}).map(([name, kind]) =>
    readFrontmatter({ path: posix.join(folder, '.claude', name), kind }, holder),
  );
  const paths = agent.unreadFiles ?? [];
  const unread = readUnreadFiles({ ...holder, folder, paths, home: agent.configFile, configs });
  return (await Promise.all([...parts, unread])).flat();
};

const whyNestedAside = (folder: string, configs: Config[]): string | null => {
  const hooks = configs.flatMap((config) => config.hooks);
  if (hooks.some(({ origin }) => origin === 'owned')) return 'it has roles of its own, so check it by itself';
  // No one starts an agent in these folders. They hold what a program or a person copies elsewhere.
  if (/(^|\/)(\.|(skills|configs?|src|lib)(\/|$))/.test(folder))
    return whyAside(folder) ?? 'it is a template';
  const isForHome = hooks.some(({ name }) => /(~|\$\{?HOME\}?"?)\/\./.test(name));
  return whyAside(folder) ?? (isForHome ? 'it is meant for a home folder' : null);
};

const readNested = async (
  agent: Agent,
  folder: string,
  snapshot: Snapshot,
  known: Config[],
): Promise<Config[]> => {
  const scope: Scope = { kind: 'nested', name: folder, folder };
  const specs = sharedFilesOf(agent).map((spec) => ({ ...spec, path: `${folder}/${spec.path}` }));
  const own = await readAgentConfigs({ agent, snapshot, specs, scope });
  const configs = [...own, ...(await readBesideConfigs({ agent, snapshot, scope }, [...known, ...own]))];
  const reason = whyNestedAside(folder, configs);
  return configs.map((config) => setAside(config, reason));
};

/** A file in the usual place of a plugin's hooks, where no plugin that we know is. */
const readUnclaimed = ({ snapshot, files }: Search, claimed: Config[]): Promise<Config[]> => {
  const known = new Set(claimed.map(({ file }) => file));
  const read = async (file: string): Promise<Config> =>
    setAside(
      await readTable({ agent: claudeCode, spec: { path: file }, file }, { agent: claudeCode, snapshot }),
      whyAside(file) ?? 'it belongs to no plugin that we know',
    );
  const paths = foldersWith(files, PLUGIN_HOOKS).map((folder) => posix.join(folder, PLUGIN_HOOKS));
  return Promise.all(paths.filter((file) => !known.has(file)).map(read));
};

/**
 * .what = The hooks that live outside a project's own configs: in plugins, in frontmatter and in nested projects.
 * .note = `own` holds those configs. A file is given once, for the first place that claims it.
 */
export const readPlaces = async ({ own, ...search }: Search & { own: Config[] }): Promise<Config[]> => {
  const { snapshot, agents } = search;
  const ofPlugins = await Promise.all(
    (await findPlugins(search)).map((each) => readPluginConfigs(each, snapshot)),
  );
  const known = [...own, ...ofPlugins.flat()];
  const hidden = search.files.filter((file) => file.includes('/.'));
  const ofProjects = await Promise.all(
    agents.flatMap((agent) => [
      readBesideConfigs({ agent, snapshot }, known),
      ...listNested(agent, hidden).map((folder) => readNested(agent, folder, snapshot, known)),
    ]),
  );
  const taken = new Set(own.map(({ file }) => file));
  const found = [...ofProjects, ...ofPlugins].flatMap((configs) => {
    // A marketplace has a table for each of several plugins.
    const fresh = configs.filter(({ file, state }) => state !== 'absent' && !taken.has(file));
    for (const { file } of fresh) if (!file.endsWith('marketplace.json')) taken.add(file);
    return fresh;
  });
  return [...found, ...(agents.includes(claudeCode) ? await readUnclaimed(search, [...own, ...found]) : [])];
};
