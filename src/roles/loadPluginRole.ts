// biome-ignore-all lint/suspicious/noTemplateCurlyInString: These strings hold the variables of hook commands.
import { posix } from 'node:path';
import { type DeclaredCommand, ENTRY_OPTIONS, isCommand, optionsOf } from '../domain/DeclaredRole';
import { InputError, isInputError } from '../domain/errors';
import { declarationAt, isAgentEvent } from '../domain/events';
import { CLAUDE_PLUGIN } from '../domain/plugin';
import { openingOf, PLUGIN_DATA } from '../domain/pluginCommand';
import type { Snapshot } from '../domain/Snapshot';
import { isRecord } from '../domain/values';
import { expandRoleRoot, fillInShell, spellInQuotes, spellingsOfVariable, suffixOf } from './expandRoleRoot';
import { type ParsedRole, parseRole } from './parseRole';
import { readPlugin } from './readPlugin';

/** Only Claude Code has these parts of a plugin. Each is a name in the plugin's folder, or a key of its manifest. */
const OTHER_PARTS = {
  skills: ['skills'],
  commands: ['commands'],
  subagents: ['agents'],
  'MCP servers': ['.mcp.json', 'mcpServers'],
  'language servers': ['.lsp.json', 'lspServers'],
  'output styles': ['output-styles', 'outputStyles'],
  monitors: ['monitors'],
  options: ['userConfig'],
};

type Fields = Record<string, unknown>;

/** Gives an entry as a list of a role has it, or the reason why a role cannot declare it. */
const toDeclaration = (event: string, matcher: unknown, entry: Fields): Record<string, Fields[]> | string => {
  const { type, command, timeout, args } = entry;
  if (type !== 'command') return `its type is "${type}"`;
  if (!isAgentEvent(event)) return 'we know no such event';
  if (`${command} ${args}`.includes('${user_config.'))
    return 'it needs an option that only Claude Code asks for';
  if (timeout && typeof timeout !== 'number') return 'its timeout is not a number';
  const { event: list, filter } = declarationAt({ event, matcher: String(matcher || '*') });
  const seconds = timeout ? { seconds: timeout } : undefined;
  return { [list]: [{ command, filter, timeout: seconds, ...optionsOf(entry, ENTRY_OPTIONS) }] };
};

const recordsIn = (list: unknown): Fields[] => [list].flat().filter(isRecord);

/** Only a shell can set variables, so a program with `args` becomes a line for one. */
const asShellLine = ({ args, ...hook }: DeclaredCommand): DeclaredCommand => {
  if (!args) return hook;
  const quote = (word: string): string =>
    `"${word.replace(/["`\\]|\$(?!\{CLAUDE_(PLUGIN_ROOT|PLUGIN_DATA|PROJECT_DIR)\})/g, '\\$&')}"`;
  const { shell: _unused, ...rest } = hook;
  return { ...rest, command: [hook.command, ...args].map(quote).join(' ') };
};

const DATA_PATH = String.raw`(\$\{CLAUDE_PLUGIN_DATA\})((?:/[\w.@+-]+)*)`;

/** Claude Code refuses the `${…}` form of these variables outside a plugin, so no entry may keep that form. */
const withVariables = (hook: DeclaredCommand, name: string, folder: string): DeclaredCommand => {
  const root = spellInQuotes(suffixOf(folder), hook.shell);
  const spellData = (spelling: string): string =>
    fillInShell(hook.command, DATA_PATH, (_variable, rest) => spelling + rest);
  const command =
    hook.shell === 'powershell'
      ? `$env:CLAUDE_PLUGIN_ROOT = "${root}"; $env:CLAUDE_PLUGIN_DATA = (New-Item -Force -ItemType Directory "$HOME/${PLUGIN_DATA}/${name}").FullName; ${spellData('${env:CLAUDE_PLUGIN_DATA}')}`
      : openingOf({ name, root }) + spellData('${CLAUDE_PLUGIN_DATA:?}');
  return { ...hook, command };
};

export interface PluginRole extends ParsedRole {
  /** This is the file that has the hooks, from the project. */
  path: string;
  /** Each of these names a hook or a part of the plugin that is not bound. */
  leftOut: string[];
}

/** Reads a Claude Code plugin as a role of its command hooks. It gives null for a folder that is no plugin. */
export const loadPluginRole = async (input: {
  snapshot: Snapshot;
  folder: string;
  /** These are the names in the folder. */
  names: string[];
}): Promise<PluginRole | null> => {
  const { snapshot, folder } = input;
  const read = (path: string): Promise<string | null> => snapshot.read(posix.join(folder, path));
  const plugin = await readPlugin({ read }).catch((error: unknown) => {
    if (!isInputError(error) || !error.file || error.file.startsWith(`${folder}/`)) throw error;
    throw new InputError(error.message, { ...error, fix: error.mend, file: posix.join(folder, error.file) });
  });
  if (plugin.name === null && plugin.tables.length === 0) return null;
  const slug = (plugin.name ?? posix.basename(posix.resolve(snapshot.root, folder))).replace(/[^\w-]/g, '-');

  const onBrain: Record<string, Fields[]> = {};
  const leftOut: string[] = [];
  for (const [event, groups] of plugin.tables.flatMap(({ events }) => Object.entries(events)))
    for (const { matcher, hooks } of recordsIn(groups))
      for (const entry of recordsIn(hooks)) {
        const lists = toDeclaration(event, matcher, entry);
        const invalid = typeof lists !== 'string' && parseRole({ slug, hooks: { onBrain: lists } }).invalid;
        const why = invalid ? `its ${invalid.message.replace(/^\S+\]\./, '')}` : lists;
        if (typeof why === 'string') leftOut.push(`a ${event} hook (${why})`);
        else for (const [key, list] of Object.entries(why)) onBrain[key] = [...(onBrain[key] ?? []), ...list];
      }
  const present = [...input.names, ...Object.keys(plugin.manifest)];
  for (const [part, names] of Object.entries(OTHER_PARTS))
    if (names.some((name) => present.includes(name))) leftOut.push(`its ${part}`);

  const role = parseRole({ slug, hooks: { onBrain } });
  const hooks = expandRoleRoot({
    hooks: role.hooks.filter(isCommand).map(asShellLine),
    folder,
    others: spellingsOfVariable('CLAUDE_PLUGIN_ROOT', folder),
  });
  return {
    ...role,
    hooks: hooks.filter(isCommand).map((hook) => withVariables(hook, slug, folder)),
    path: posix.join(folder, plugin.tables[0]?.file ?? CLAUDE_PLUGIN.manifest),
    leftOut,
  };
};
