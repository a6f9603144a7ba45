import type { AgentCall, CallFacts } from '../../domain/AgentCall';
import { isRecord } from '../../domain/values';
import { quoteForShell } from '../../support/text';

interface FileAction {
  tool: 'Write' | 'Edit';
  input: Record<string, unknown>;
  deleted?: true;
}

interface Section {
  verb: string;
  path: string;
  movedTo?: string;
  removed: string[];
  added: string[];
}

export const deletionOf = (path: unknown): FileAction => ({
  tool: 'Edit',
  input: { file_path: path, old_string: '', new_string: '' },
  deleted: true,
});

const readSections = (patch: string): Section[] => {
  const sections: Section[] = [];
  for (const line of patch.split(/\r?\n/)) {
    // The agents' own parsers trim a header, so a guard must see an indented one too.
    const [, verb, path = ''] =
      /^\s*\*\*\* (Add File|Update File|Delete File|Move to):(.*)$/s.exec(line) ?? [];
    const section = sections.at(-1);
    if (verb === 'Move to' && section) section.movedTo = path.trim();
    else if (verb) sections.push({ verb, path: path.trim(), removed: [], added: [] });
    // Unchanged lines are left out, or a hook would refuse a change for the text that stands beside it.
    else if (line[0] === '-') section?.removed.push(line.slice(1));
    else if (line[0] === '+') section?.added.push(line.slice(1));
  }
  return sections;
};

/** Reads an `apply_patch` text as one Write or Edit per file. A move deletes one path and writes another. */
export const splitPatch = (patch: string): FileAction[] =>
  readSections(patch).flatMap(({ verb, path, movedTo, removed, added }): FileAction[] => {
    const write = (file_path: string): FileAction => ({
      tool: 'Write',
      input: { file_path, content: added.map((line) => `${line}\n`).join('') },
    });
    if (verb === 'Delete File') return [deletionOf(path)];
    if (verb === 'Add File') return [write(path)];
    if (movedTo) return [deletionOf(path), write(movedTo)];
    return [
      {
        tool: 'Edit',
        input: { file_path: path, old_string: removed.join('\n'), new_string: added.join('\n') },
      },
    ];
  });

/** One tool call in Claude Code's words. */
export interface ToolAction {
  tool: string;
  input: Record<string, unknown>;
  deleted?: true;
  /** Where a shell command runs, if the call says so. */
  cwd?: unknown;
  shell?: CallFacts['shell'];
  /** Turns a rewritten `input` into the agent's own. */
  asNativeInput?: AgentCall['asNativeInput'];
}

/** How one native tool reads in Claude Code's words. */
export interface ToolSpec {
  /** Claude Code's names for what the tool can do. */
  names: string[];
  translate(input: unknown): ToolAction[];
}

export type ToolMap = Record<string, ToolSpec>;

export const asRecord = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});
export const asText = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
export const asNumber = (value: unknown): number | undefined =>
  typeof value === 'number' ? value : undefined;

const renameKeys = (input: unknown, keys: Record<string, string>): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(asRecord(input)).map(([key, value]) => [
      Object.hasOwn(keys, key) ? keys[key] : key,
      value,
    ]),
  );

/** Describes a tool that differs from Claude Code's only in its name, and in the names of some keys. */
export const tool = (name: string, keys: Record<string, string> = {}): ToolSpec => ({
  names: [name],
  translate: (input) => {
    // Where two keys have one meaning, a rewrite goes back under the one that this call used.
    const back = Object.entries(keys)
      .filter(([own]) => own in asRecord(input))
      .map(([own, claudes]) => [claudes, own]);
    const asNativeInput = (updated: object): Record<string, unknown> =>
      renameKeys(updated, Object.fromEntries(back));
    return [{ tool: name, input: renameKeys(input, keys), asNativeInput }];
  },
});

export const shellTool = (...folderKeys: string[]): ToolSpec => ({
  names: ['Bash'],
  translate: (given) => {
    const input = asRecord(given);
    return [
      {
        tool: 'Bash',
        input,
        cwd: folderKeys.map((key) => input[key]).find(Boolean),
        asNativeInput: asRecord,
      },
    ];
  },
});

/** Describes a tool that starts a command in the background. Its calls with no command keep its `name`. */
export const processTool = (name: string, shell: ToolSpec): ToolSpec => ({
  ...shell,
  translate: (input) => (asRecord(input).command ? shell : tool(name)).translate(input),
});

/** A command is a line, or a program with its arguments. */
export const asCommandLine = (item: unknown): unknown => {
  if (!isRecord(item)) return item;
  const { command = item.cmd, args } = item;
  return Array.isArray(args) ? [command, ...args.map(String).map(quoteForShell)].join(' ') : command;
};

/** Describes a tool whose name tells its shell. */
export const inShell = (shell: ToolAction['shell'], spec: ToolSpec): ToolSpec => ({
  ...spec,
  translate: (input) => spec.translate(input).map((action) => ({ ...action, shell })),
});

/** The patch is the input itself, or under one of its keys. */
export const patchTool: ToolSpec = {
  names: ['Write', 'Edit'],
  translate: (input) => {
    const texts =
      typeof input === 'string'
        ? [input]
        : Object.values(asRecord(input)).flatMap((value) => asText(value) ?? []);
    const actions = texts.flatMap(splitPatch);
    // A patch that we cannot read still reaches the hooks that match every edit.
    return actions.length > 0
      ? actions
      : [{ tool: 'Edit', input: isRecord(input) ? input : { patch: input } }];
  },
};

export const mcpToolName = (input: { server: unknown; method: unknown }): string =>
  `mcp__${input.server}__${input.method}`;

/** Reads MCP tools' names by a pattern, which has the server and the method as its groups. */
export const mcpNameBy =
  (pattern: RegExp) =>
  (name: string): string | undefined => {
    const [, server, method] = pattern.exec(name) ?? [];
    return server && mcpToolName({ server, method });
  };
