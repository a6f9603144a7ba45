import { CLAUDE_PLUGIN, listHookSources } from '../domain/plugin';
import { isRecord } from '../domain/values';
import { errorAt, type JsonDocument, type JsonPath, parseJsonDocument } from '../support/JsonDocument';

export interface PluginTable {
  /** The path from the plugin's folder. */
  file: string;
  document: JsonDocument;
  /** Where the document has the events. */
  base: JsonPath;
  events: Record<string, unknown>;
}

/** The name and the tables of hooks of a Claude Code plugin. `read` takes paths from the plugin's folder. */
export const readPlugin = async (input: {
  read(path: string): Promise<string | null> | string | null;
}): Promise<{ name: string | null; manifest: Record<string, unknown>; tables: PluginTable[] }> => {
  const open = async (file: string): Promise<JsonDocument> =>
    parseJsonDocument({ file, text: await input.read(file) });
  const manifest = await open(CLAUDE_PLUGIN.manifest);
  const tables: PluginTable[] = [];
  for (const { file, at } of listHookSources({ manifest: manifest.value })) {
    const document = file === null ? manifest : await open(file);
    if (at && document.original === null)
      throw errorAt({ document: manifest, path: at, problem: `names ${file}, which the plugin lacks` });
    const base = file === null ? at : ['hooks'];
    const events = base.reduce<unknown>((value, key) => Object(value)[key], document.value);
    if (isRecord(events)) tables.push({ file: document.file, document, base, events });
  }
  const { name } = manifest.value;
  return { name: typeof name === 'string' ? name : null, manifest: manifest.value, tables };
};
