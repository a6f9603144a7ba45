import type { AgentFacts } from '../../domain/Agent';
import type { AgentConfig, ConfigFiles, WantedConfig } from '../../domain/AgentConfig';
import { RUNTIME_AUTHOR } from '../../domain/author';
import { joinPlanParts, type PlanPart } from '../../domain/Plan';
import { drift } from '../../domain/Problem';
import { editJson, type JsonEdit } from '../../support/editJson';
import { errorAt, parseJsonDocument } from '../../support/JsonDocument';
import { RUNTIME_PROBLEMS } from '../table/describeDrift';
import { withoutOwners } from './runtimeTable';

/** A list in an agent's settings, which names our plugin in the committed runtime. */
export interface PluginListSpec {
  /** The agent reads all of these files. The first is the one to create. */
  settings: [string, ...string[]];
  /** The keys that may hold the list. The first is the one to create. */
  keys: [string, ...string[]];
  /** The plugin's path, from the settings' folder. */
  plugin: string;
  /** The keys of a new file. */
  header?: Record<string, unknown>;
  allowsComments?: boolean;
}

export const planPluginList = (
  spec: PluginListSpec,
  files: ConfigFiles,
  config: WantedConfig,
): Partial<PlanPart> => {
  const { settings, keys, plugin, header = {}, allowsComments } = spec;
  const namesPlugin = (file: string): boolean => Boolean(files.text(file)?.includes(`"${plugin}"`));
  const file = settings.find(namesPlugin) ?? settings.findLast((file) => files.has(file)) ?? settings[0];
  const isWanted = config.runtimeEvents.length > 0;
  if (!isWanted && !namesPlugin(file)) return {};

  const text = files.text(file);
  const document = parseJsonDocument({ file, text, allowsComments, allowsTrailingCommas: allowsComments });
  const listOf = (key: string): unknown[] => {
    const list = document.value[key] ?? [];
    if (!Array.isArray(list)) throw errorAt({ document, path: [key], problem: 'must be a list' });
    return list;
  };
  const present = keys.filter((key) => key in document.value);
  const key = present.find((key) => listOf(key).includes(plugin)) ?? present[0] ?? keys[0];
  const at = listOf(key).indexOf(plugin);
  if (isWanted === at >= 0) return {};

  const adding: JsonEdit[] = [
    ...Object.entries(text === null ? header : {}).map(([name, value]) => ({ set: [name], value })),
    listOf(key).length > 0 ? { append: [key], value: plugin } : { set: [key], value: [plugin] },
  ];
  const removing: JsonEdit[] = [{ remove: listOf(key).length > 1 ? [key, at] : [key] }];
  const after = editJson({ document, edits: isWanted ? adding : removing });
  const isEmptied = after.replace(/\s/g, '') === JSON.stringify(header) && !config.isKnownByFile;
  const kind = isWanted ? 'missing' : 'stale';

  const line = document.lineOf([key]);
  return {
    findings: [drift(kind, { author: RUNTIME_AUTHOR, file, line, message: RUNTIME_PROBLEMS[kind] })],
    changes: [{ path: file, before: document.original, after: isEmptied ? null : after }],
  };
};

/** The config of an agent that needs only that list. `signs` are other files which show that the agent is in use. */
export const pluginList =
  (spec: PluginListSpec & { signs?: string[] }) =>
  ({ scripts }: AgentFacts): AgentConfig => {
    const folders = scripts?.folders.slice(0, 1) ?? [];
    const own = [...spec.settings, ...(spec.signs ?? [])];
    return {
      files: own,
      folders: folders.map((path) => ({ path })),
      isDetected: (files) =>
        own.some((file) => files.has(file)) || folders.some((folder) => files.names(folder)?.length),
      open: (files) => withoutOwners((config) => joinPlanParts([planPluginList(spec, files, config)])),
    };
  };
