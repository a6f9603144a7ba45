import { posix } from 'node:path';
import { claudeCode } from '../../adapters/registry';
import { valueAt } from '../../adapters/table/HookTable';
import { type Agent, knowsEvent } from '../../domain/Agent';
import { asSetting, certain, type Problem } from '../../domain/Problem';
import { type HookSource, listHookSources, PLUGIN_HOOKS, type PluginLayout } from '../../domain/plugin';
import type { Snapshot } from '../../domain/Snapshot';
import { groupBy, isRecord } from '../../domain/values';
import type { JsonDocument } from '../../support/JsonDocument';
import { type Config, type Hook, type Scope, USERS_PROJECT } from '../Hook';
import { emptyConfig, readTable } from '../readAgentConfigs';
import { foldersOf, readEntries } from '../readEntries';
import { type Plugin, type Reader, readJson } from './findPlugins';
import { FRONTMATTER_FOLDERS, readFrontmatter } from './readFrontmatter';
import { readUnreadFiles } from './readUnreadFiles';
import { setAside } from './setAside';

const layoutOf = ({ plugins }: Agent): PluginLayout => plugins as PluginLayout;

/** A file that several agents load may use the variables of any of them. */
const placeOf = (
  { folder, name }: Plugin,
  [agent, ...sharedWith]: [Agent, ...Agent[]],
  root: string,
): { agent: Agent; scope: Scope; folders: Hook['folders'] } => {
  const folders = foldersOf(agent, root);
  const variables = [agent, ...sharedWith].flatMap((each) => [
    ...(each.rootVariables ?? []).map((variable) => [variable, USERS_PROJECT]),
    ...layoutOf(each).variables.map((variable) => [variable, posix.join(folders.root, folder)]),
  ]);
  return {
    agent,
    scope: { kind: layoutOf(agent).kind, name, folder, sharedWith },
    folders: { ...folders, cwd: USERS_PROJECT, variables: Object.fromEntries(variables) },
  };
};

/** The agent for which a shared file was written comes first: it knows the most events, or sets the variables in it. */
const rank = (agents: Agent[], document: JsonDocument | null): [Agent, ...Agent[]] => {
  const scoreOf = (agent: Agent): number =>
    Object.keys(document?.value.hooks ?? {}).filter((event) => knowsEvent(agent, event)).length +
    (layoutOf(agent).variables.some((name) => new RegExp(`\\b${name}`).test(document?.text ?? '')) ? 0.5 : 0);
  return [...new Set(agents)].sort((a, b) => scoreOf(b) - scoreOf(a)) as [Agent, ...Agent[]];
};

const discard = (agent: Agent, problem: Problem, stops?: Hook[]): Config => ({
  ...emptyConfig({ agent, spec: { path: problem.file }, file: problem.file }, 'discarded'),
  faults: [{ ...problem, agent, stops }],
});

/** A table inside a manifest, or inside an entry of a marketplace. */
const readInline = (
  plugin: Plugin,
  { agent, document, at }: Reader,
  source: HookSource,
  root: string,
): Config => {
  const { file } = document as JsonDocument;
  const path = [...at, ...(source.at ?? [])];
  const table = valueAt(document as JsonDocument, path) as Record<string, unknown>;
  const hasKey = isRecord(table.hooks);
  const config = readEntries({
    ...placeOf(plugin, [agent], root),
    spec: { path: file },
    file,
    document: document as JsonDocument,
    base: hasKey ? [...path, 'hooks'] : path,
  });
  if (hasKey === Boolean(layoutOf(agent).wrapsInline) || config.hooks.length === 0) return config;
  const problem = certain(
    'config-wrapped',
    `${agent.name} looks for these events ${hasKey ? 'directly under the first' : 'under a second'} "hooks" key, so none of them runs`,
    hasKey ? 'write "hooks": { "<event>": [ … ] }' : 'write "hooks": { "hooks": { "<event>": [ … ] } }',
    { file, line: document?.lineOf(path) },
  );
  return { ...config, state: 'discarded', faults: [{ ...problem, agent, stops: config.hooks }] };
};

/** Why an agent does not load a file that a manifest or a marketplace names. */
const judgeNamed = async (
  input: { plugin: Plugin; reader: Reader; source: HookSource },
  snapshot: Snapshot,
): Promise<Config[]> => {
  const { plugin, reader, source } = input;
  const { agent, document, at } = reader;
  if (!document || !source.at || source.file === null) return [];
  const path = [...at, ...source.at];
  const place = { file: document.file, line: document.lineOf(path) };
  const fail = (message: string, fix: string, corrected?: string): Config[] => [
    discard(agent, certain('config-unread', message, fix, { ...place, corrected })),
  ];
  if (at.length > 0 && source.file !== PLUGIN_HOOKS)
    return fail(
      `${agent.name} follows no path to hooks from a marketplace, so none in ${source.file} runs`,
      `name the file in the plugin's ${layoutOf(agent).manifest}`,
    );
  if (at.length === 0 && layoutOf(agent).needsDotSlash && !String(valueAt(document, path)).startsWith('./'))
    return fail(
      `${agent.name} refuses the whole plugin, because the path to its hooks does not start with "./"`,
      `write "./${source.file}"`,
      asSetting('hooks', `./${source.file}`),
    );
  const file = posix.join(plugin.folder, source.file);
  return (await snapshot.read(file).catch(() => '')) === null
    ? fail(`it names ${file} for its hooks, which is not there`, 'commit that file, or correct the path')
    : [];
};

/** An agent loads nothing of a plugin whose manifest it cannot parse. That matters here only if the plugin has hooks. */
const judgeManifests = async (plugin: Plugin, configs: Config[], snapshot: Snapshot): Promise<Config[]> => {
  const judge = async ({ agent, document }: Reader): Promise<Config[]> => {
    const file = posix.join(plugin.folder, layoutOf(agent).manifest);
    const text = document ? null : await snapshot.read(file).catch(() => null);
    const stops = configs.flatMap(({ hooks }) => hooks.filter((hook) => hook.agent === agent));
    if (text === null || (stops.length === 0 && !text.includes('"hooks"'))) return [];
    try {
      JSON.parse(text.replace(/^\uFEFF/, ''));
      return [];
    } catch {
      const message = `it is no valid JSON, so ${agent.name} loads no hook of this ${layoutOf(agent).kind}`;
      return [discard(agent, certain('config-unreadable', message, 'correct its syntax', { file }), stops)];
    }
  };
  return (await Promise.all(plugin.readers.map(judge))).flat();
};

const readFile = async (
  plugin: Plugin,
  file: string,
  agents: Agent[],
  snapshot: Snapshot,
): Promise<Config> => {
  const document = await readJson(snapshot, file);
  const place = placeOf(plugin, rank(agents, document), snapshot.root);
  const spec = { ...layoutOf(place.agent).hookFile, path: file };
  const config = await readTable({ ...place, spec, file }, { agent: place.agent, snapshot });
  // Cursor and Copilot have plugins with the same file, in a flat shape that starts with a version.
  const isForeign = document?.value.version === 1 && config.hooks.every((hook) => hook.skippedBecause);
  return setAside(config, isForeign ? "it belongs to another agent's plugin" : null);
};

/** Only Claude Code reads hooks from frontmatter. */
const readParts = async (plugin: Plugin, snapshot: Snapshot): Promise<Config[]> => {
  const readers = plugin.readers.filter(({ agent }) => agent === claudeCode);
  if (readers.length === 0) return [];
  const holder = { ...placeOf(plugin, [claudeCode], snapshot.root), snapshot };
  const parts = Object.entries(FRONTMATTER_FOLDERS).flatMap(([key, kind]) => {
    const named = readers.flatMap(({ document, at }) => (document && valueAt(document, [...at, key])) ?? []);
    const paths = [key, ...named.filter((path) => typeof path === 'string')];
    const distinct = new Set(paths.map((path) => posix.join(plugin.folder, path, '.')));
    return Array.from(distinct, (path) => readFrontmatter({ path, kind }, holder));
  });
  const byFile = new Map((await Promise.all(parts)).flat().map((config) => [config.file, config]));
  return [...byFile.values()];
};

/** All the hooks of one plugin, each file once however many agents load it. */
export const readPluginConfigs = async (plugin: Plugin, snapshot: Snapshot): Promise<Config[]> => {
  const sources = plugin.readers.flatMap((reader) => {
    const manifest = reader.document && valueAt(reader.document, reader.at);
    const all = listHookSources({ manifest, layout: layoutOf(reader.agent) });
    return all.map((source) => ({ plugin, reader, source }));
  });
  const byFile = groupBy(sources, ({ source }) => source.file && posix.join(plugin.folder, source.file));
  const configs = (
    await Promise.all([
      ...Array.from(byFile, ([file, alike]) =>
        file
          ? readFile(
              plugin,
              file,
              alike.map(({ reader }) => reader.agent),
              snapshot,
            )
          : alike.flatMap(({ reader, source }) =>
              source.file === null ? readInline(plugin, reader, source, snapshot.root) : [],
            ),
      ),
      ...sources.map((each) => judgeNamed(each, snapshot)),
      readParts(plugin, snapshot),
    ])
  ).flat();
  const unread = [...new Set(plugin.readers.map(({ agent }) => agent))].map((agent) => {
    const inside = posix.dirname(layoutOf(agent).manifest);
    const paths = inside === '.' ? [] : ['hooks.json', PLUGIN_HOOKS].map((path) => `${inside}/${path}`);
    const place = { ...placeOf(plugin, [agent], snapshot.root), folder: plugin.folder };
    return readUnreadFiles({ ...place, paths, home: PLUGIN_HOOKS, configs, snapshot });
  });
  const faulty = await Promise.all([...unread, judgeManifests(plugin, configs, snapshot)]);
  return [...configs, ...faulty.flat()].map((config) => setAside(config, plugin.aside));
};
