import { posix } from 'node:path';
import { claudeCode } from '../../adapters/registry';
import type { Agent } from '../../domain/Agent';
import { PLUGIN_HOOKS } from '../../domain/plugin';
import type { Snapshot } from '../../domain/Snapshot';
import { isRecord } from '../../domain/values';
import { type JsonDocument, type JsonPath, parseJsonDocument } from '../../support/JsonDocument';
import { foldersWith } from './searchFiles';
import { whyAside } from './setAside';

/** An agent that loads a plugin, and the manifest or the entry of a marketplace by which it does. */
export interface Reader {
  agent: Agent;
  /** It is null where the plugin has no manifest that we can parse. */
  document: JsonDocument | null;
  /** The place of the entry in a marketplace. It is empty for a manifest. */
  at: JsonPath;
}

export interface Plugin {
  folder: string;
  name: string;
  readers: Reader[];
  /** Why its hooks are not judged, if they are not. */
  aside: string | null;
}

/** Gives null for a file that is absent, or is no JSON object. */
export const readJson = (snapshot: Snapshot, file: string): Promise<JsonDocument | null> =>
  snapshot
    .read(file)
    .then((text) => (text === null ? null : parseJsonDocument({ file, text })))
    .catch(() => null);

interface Entry {
  /** For a plugin in another repository, this is a path at which nothing lies. */
  folder: string;
  at: JsonPath;
  name: unknown;
  isRemote?: boolean;
}

/** The plugins of a marketplace that lie in the project, or whose entries hold their hooks. */
const listEntries = ({ file, value }: JsonDocument, from: string): Entry[] =>
  (Array.isArray(value.plugins) ? value.plugins : []).flatMap((entry: unknown, index): Entry[] => {
    if (!isRecord(entry)) return [];
    const { source, name, hooks } = entry;
    const at = ['plugins', index];
    const path = isRecord(source) && source.source === 'local' ? source.path : source;
    if (typeof path !== 'string')
      return hooks ? [{ folder: `${file}/${index}`, at, name, isRemote: true }] : [];
    const base = path.startsWith('.') ? '.' : String(Object(value.metadata).pluginRoot ?? '.');
    const folder = posix.join(from, base, path, '.');
    return folder.startsWith('..') ? [] : [{ folder, at, name }];
  });

/** Finds the plugins and extensions in a project by their manifests, by marketplaces, or by their hooks alone. */
export const findPlugins = async (input: {
  snapshot: Snapshot;
  files: string[];
  agents: Agent[];
}): Promise<Plugin[]> => {
  const { snapshot, files, agents } = input;
  const plugins = new Map<string, Plugin>();
  const add = (folder: string, name: unknown, reader: Reader): Plugin => {
    const plugin = plugins.get(folder) ?? {
      folder,
      name: typeof name === 'string' ? name : posix.basename(posix.resolve(snapshot.root, folder)),
      readers: [],
      aside: whyAside(folder),
    };
    plugin.readers.push(reader);
    plugins.set(folder, plugin);
    return plugin;
  };
  const readEach = (path: string | undefined) =>
    Promise.all(
      (path ? foldersWith(files, path) : []).map(async (folder) => ({
        folder,
        document: await readJson(snapshot, posix.join(folder, path as string)),
      })),
    );

  for (const agent of agents)
    for (const { folder, document } of await readEach(agent.plugins?.manifest))
      add(folder, document?.value.name, { agent, document, at: [] });
  for (const agent of agents)
    for (const { folder: from, document } of await readEach(agent.plugins?.marketplace))
      for (const { folder, at, name, isRemote } of document ? listEntries(document, from) : []) {
        // Codex's entries hold no hooks, so its manifest says all. A listed plugin is published, whatever its name.
        const plugin =
          agent === claudeCode ? add(folder, name, { agent, document, at }) : plugins.get(folder);
        if (plugin && !whyAside(from))
          plugin.aside = isRemote ? 'its plugin lies in another repository' : null;
      }
  // Claude Code needs no manifest. The variable tells such a plugin from any other tool's file of that name.
  const variable = agents.includes(claudeCode) && claudeCode.plugins?.variables[0];
  for (const { folder, document } of await readEach(PLUGIN_HOOKS))
    if (
      variable &&
      !plugins.has(folder) &&
      !/(^|\/)\.[\w-]+$/.test(folder) &&
      document?.text.includes(variable)
    )
      add(folder, null, { agent: claudeCode, document: null, at: [] });
  return [...plugins.values()];
};
