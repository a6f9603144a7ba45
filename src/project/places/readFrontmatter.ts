import { posix } from 'node:path';
import { isNode, LineCounter, parseDocument } from 'yaml';
import { type Agent, knowsEvent } from '../../domain/Agent';
import { InputError, messageOf } from '../../domain/errors';
import { certain, notice } from '../../domain/Problem';
import type { Snapshot } from '../../domain/Snapshot';
import { isRecord } from '../../domain/values';
import { type JsonDocument, type JsonPath, parseJsonDocument } from '../../support/JsonDocument';
import type { Config, Hook, Scope } from '../Hook';
import { isPersonalFile } from '../isPersonalFile';
import { emptyConfig } from '../readAgentConfigs';
import { readEntries } from '../readEntries';

type Kind = 'skill' | 'subagent' | 'command';

/** The name of each kind's folder, which is also its key in a plugin's manifest. */
export const FRONTMATTER_FOLDERS = { skills: 'skill', agents: 'subagent', commands: 'command' } as const;

/** The project or the plugin that has the files. */
export interface Holder {
  agent: Agent;
  snapshot: Snapshot;
  folders: Hook['folders'];
  scope?: Scope;
}

const FRONTMATTER = /^\uFEFF?---[ \t]*\r?\n(.*?)^---/ms;
const HOOKS_KEY = /^hooks:.*(\r?\n(?![\w"'].*:).*)*/m;

/**
 * .what = The `hooks` key of a Markdown file's frontmatter, as a document that cannot be edited.
 * .why = Claude Code forgives what is no YAML in other keys, such as a colon in a description, so they are not parsed.
 */
const parseHooksKey = ({ file, text }: { file: string; text: string }): JsonDocument | null => {
  const matter = FRONTMATTER.exec(text);
  const key = matter?.index === 0 && HOOKS_KEY.exec(matter[1] as string);
  if (!key) return null;
  const lineCounter = new LineCounter();
  const source = key.input.slice(0, key.index).replace(/[^\n]/g, '') + key[0];
  const yaml = parseDocument(`\n${source}`, { lineCounter, prettyErrors: false });
  const [error] = yaml.errors;
  if (error) throw new InputError(error.message, { file, line: lineCounter.linePos(error.pos[0]).line });
  const lineOf = (path: JsonPath): number | null => {
    const node = yaml.getIn(path, true);
    if (isNode(node) && node.range) return lineCounter.linePos(node.range[0]).line;
    return path.length > 0 ? lineOf(path.slice(0, -1)) : null;
  };
  // The round trip refuses an alias that holds itself.
  const value = JSON.parse(JSON.stringify(yaml.toJS()));
  return value.hooks
    ? { ...parseJsonDocument({ file, text: null }), original: text, text, value, lineOf }
    : null;
};

const unread = ({ agent }: Holder, file: string, why: string, line?: number): Config => ({
  ...emptyConfig({ agent, spec: { path: file }, file }, 'unreadable'),
  faults: [{ ...notice('hooks-unread', `any hooks in it were not judged: ${why}`, { file, line }), agent }],
});

const readFile = async (
  input: { file: string; text: string; kind: Kind },
  holder: Holder,
): Promise<Config[]> => {
  const { file, kind } = input;
  const { agent, snapshot, folders } = holder;
  let document: JsonDocument | null;
  try {
    document = parseHooksKey(input);
  } catch (error) {
    const why = `its frontmatter is no valid YAML (${messageOf(error).split('\n')[0]})`;
    return [unread(holder, file, why, (error as InputError).line)];
  }
  if (!document || (!snapshot.isTracked && (await isPersonalFile({ root: snapshot.root, path: file }))))
    return [];

  // Other tools keep hooks of their own in these files, under the same key.
  const table = document.value.hooks;
  const isOfAgent = (event: string): boolean =>
    knowsEvent(
      agent,
      event.replace(/^./, (first) => first.toUpperCase()),
    );
  if (!isRecord(table) || !Object.keys(table).some(isOfAgent)) {
    const hooks = typeof table === 'object' ? Object.keys(table as object).length : 1;
    const unjudged = hooks > 0 ? { file, hooks, reason: 'it is written for another tool' } : undefined;
    return [{ ...emptyConfig({ agent, spec: { path: file }, file }, 'sound'), unjudged }];
  }

  const folder = posix.dirname(file);
  const name = kind === 'skill' ? posix.basename(folder) : posix.basename(file, '.md');
  const isInPlugin = holder.scope?.kind === 'plugin';
  // A skill that is in no plugin has its own folder in the plugin's variable.
  const own = kind === 'skill' && !isInPlugin ? (agent.plugins?.variables ?? []) : [];
  const variables = Object.fromEntries(own.map((each) => [each, posix.join(folders.root, folder)]));
  const config = readEntries({
    agent,
    spec: { path: file },
    file,
    document,
    scope: { kind, name, folder: holder.scope?.folder ?? '.' },
    folders: { ...folders, variables: { ...variables, ...folders.variables } },
  });
  if (!isInPlugin || kind !== 'subagent' || config.hooks.length === 0) return [config];
  const problem = certain(
    'config-unread',
    `${agent.name} ignores the hooks in the frontmatter of a plugin's subagent`,
    "move them into the plugin's hooks/hooks.json",
    { file, line: document.lineOf(['hooks']) },
  );
  return [{ ...config, state: 'discarded', hooks: [], faults: [{ ...problem, agent, stops: config.hooks }] }];
};

// Skills lie directly in their folder, while subagents and commands may be sorted into subfolders.
const MOST_DEPTH = { skill: 1, subagent: 4, command: 4 };

/** Reads the hooks of the skills, subagents or commands at a path, which is one of them or a folder of them. */
export const readFrontmatter = async (
  input: { path: string; kind: Kind },
  holder: Holder,
): Promise<Config[]> => {
  const { kind } = input;
  const { snapshot } = holder;
  const texts = new Set<string>();
  const visit = async (path: string, depth: number, isBehindLink: boolean): Promise<Config[]> => {
    const isMarkdown = path.endsWith('.md');
    const found = await (isMarkdown ? snapshot.read(path) : snapshot.list(path)).catch(() => null);
    if (typeof found === 'string') {
      // A link can lead to a file that was read already.
      if (texts.has(found)) return [];
      texts.add(found);
      return readFile({ file: path, text: found, kind }, holder);
    }
    const isLink = (await snapshot.isLink?.(path).catch(() => false)) ?? false;
    if (found === null || (isLink && isBehindLink)) {
      const isLost = isLink && (found !== null || (await snapshot.read(path).catch(() => null)) === null);
      return isLost ? [unread(holder, path, 'it is a link that loops, or leads out of this checkout')] : [];
    }
    const isWanted = (name: string): boolean =>
      name.endsWith('.md') ? kind !== 'skill' || name === 'SKILL.md' : depth < MOST_DEPTH[kind];
    const configs: Config[] = [];
    for (const name of found.filter(isWanted).sort())
      configs.push(...(await visit(`${path}/${name}`, depth + 1, isBehindLink || (isLink && depth > 0))));
    return configs;
  };
  return visit(input.path, 0, false);
};
