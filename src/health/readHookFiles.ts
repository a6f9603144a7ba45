import { posix } from 'node:path';
import { type ParseError, parse } from 'jsonc-parser';
import { runtimeCallIn } from '../adapters/shared/runtimeTable';
import { readHookTable, type TableEntry } from '../adapters/table/HookTable';
import type { Agent, HookFile } from '../domain/Agent';
import { eventOf } from '../domain/AgentWire';
import { isRhachetsOwnAuthor, isRoleAuthor } from '../domain/author';
import { isInputError, messageOf } from '../domain/errors';
import { certain, type HealthCode, likely } from '../domain/Problem';
import type { Snapshot } from '../domain/Snapshot';
import { isRecord } from '../domain/values';
import { formatJsonPath, type JsonDocument, type JsonPath, parseJsonDocument } from '../support/JsonDocument';
import type { ConfigIssue, Hook } from './Hook';

export type Files = Pick<Snapshot, 'read' | 'list'>;

/** one file of an agent */
export interface OpenedFile {
  agent: Agent;
  spec: HookFile;
  file: string;
  /** null where it could not be parsed */
  document: JsonDocument | null;
  hooks: Hook[];
  issues: ConfigIssue[];
}

export const parseConfig = async (input: {
  file: string;
  text: string;
  allowsComments?: boolean;
}): Promise<JsonDocument> =>
  input.file.endsWith('.toml') ? (await import('./parseToml')).parseToml(input) : parseJsonDocument(input);

/** a repeated key or a trailing comma does not stop every parser */
const isBeyondAnyParser = (text: string): boolean => {
  const errors: ParseError[] = [];
  parse(text.replace(/^\uFEFF/, ''), errors, { allowTrailingComma: true });
  return errors.length > 0;
};

const toHook = (entry: TableEntry, { agent, spec, file, document }: OpenedFile): Hook => {
  const { event, matcher, group, value, path } = entry;
  const fields = isRecord(value.action) ? { ...value, ...value.action } : value;
  const text = [fields.bash, fields.linux, fields.command].find((each) => typeof each === 'string');
  const isOwned = runtimeCallIn(entry) || (isRoleAuthor(value.author) && !isRhachetsOwnAuthor(value.author));
  const isCommand = (fields.type ?? 'command') === 'command' && fields.shell !== 'powershell';
  const isUngrouped = !group && (spec.shape ?? 'grouped') === 'grouped';
  const why = isUngrouped ? 'must be in a group, as in { "hooks": [ … ] }' : agent.vetEntry?.(entry);
  return {
    agent,
    origin: isOwned ? 'owned' : 'hand-written',
    author: typeof value.author === 'string' ? value.author : null,
    file,
    line: () => document?.lineOf(path) ?? null,
    event,
    matcher,
    name: text ?? String(fields.powershell ?? `(${fields.type ?? 'no command'})`),
    command: isCommand ? (text ?? null) : null,
    fields: group?.value.if ? { ...fields, if: group.value.if } : fields,
    issues:
      why && !isOwned
        ? [certain('entry-malformed', `never fires: the entry ${why}`, 'correct or remove it')]
        : [],
  };
};

// JSON has no comments, so people set hooks aside under such a key
const PARKED = /^[^a-z]|disabled/i;

const readEntries = (opened: OpenedFile, document: JsonDocument): void => {
  const { agent, spec, file } = opened;
  const { key = 'hooks', topKeys } = spec;
  const add = (
    code: HealthCode,
    path: JsonPath,
    problem: string,
    fix: string,
    stops: Hook[] = opened.hooks,
  ): void =>
    void opened.issues.push({
      agent,
      stops,
      ...certain(code, problem, fix, { file, line: document.lineOf(path) }),
    });

  const isWrapped = key === null && isRecord(document.value.hooks);
  const base = isWrapped ? ['hooks'] : key === null ? [] : [key];
  // a grouped table reads flat entries too, and Copilot takes both
  const { entries, malformed } = readHookTable({
    document,
    layout: { base, shape: spec.shape === 'list' ? 'list' : 'grouped' },
  });
  opened.hooks = entries
    .filter(({ event, value }) => value.enabled !== false && !PARKED.test(event))
    .map((entry) => toHook(entry, opened));

  for (const { event, path, problem } of malformed)
    if (agent.vetEntry && eventOf(agent, event))
      add(
        'entry-malformed',
        path,
        `${formatJsonPath(path)} ${problem}, so ${agent.name} skips it`,
        'correct or remove it',
        [],
      );
  if (opened.hooks.length === 0) return;

  const stray = topKeys && Object.keys(document.value).find((name) => !topKeys.includes(name));
  if (stray !== undefined)
    add(
      'config-stray-key',
      [stray],
      `${agent.name} discards a file with the key "${stray}" at its top, so no hook in it runs`,
      'remove that key',
    );
  if (spec.rejectsBom && document.text.startsWith('\uFEFF'))
    add(
      'config-bom',
      [],
      `${agent.name} cannot read a file that starts with a byte order mark, so no hook in it runs`,
      'save it as UTF-8 without BOM',
    );
  if (isWrapped)
    add(
      'config-wrapped',
      ['hooks'],
      `${agent.name} looks for events at the top of this file, so no hook under "hooks" runs`,
      'move the events to the top',
    );
};

const openFile = async (
  input: Pick<OpenedFile, 'agent' | 'spec' | 'file'>,
  files: Files,
): Promise<OpenedFile[]> => {
  const { agent, spec, file } = input;
  const opened: OpenedFile = { ...input, document: null, hooks: [], issues: [] };
  let text: string | null = null;
  try {
    text = await files.read(file);
    if (text === null) return [];
    opened.document = await parseConfig({ file, text, allowsComments: spec.allowsComments });
    readEntries(opened, opened.document);
  } catch (error) {
    // with no command in it, it holds only other settings
    if (text !== null && !/\b(command|bash)"?\s*[:=]/.test(text)) return [opened];
    const { line = null } = error as { line?: number };
    const isDead =
      agent.versionTried && text?.includes('"hooks"') && isBeyondAnyParser(text) && file.endsWith('.json');
    const cause = messageOf(error).split('\n')[0];
    const fix = (isInputError(error) && error.mend) || 'correct that line';
    const issue = isDead
      ? certain('config-unreadable', `no hook in this file runs: ${cause}`, fix)
      : likely('config-unreadable', `its hooks could not be judged: ${cause}`, fix);
    opened.issues.push({ ...issue, agent, file, line });
  }
  return [opened];
};

const listIn = async (folder: string, names: RegExp, files: Files): Promise<string[]> =>
  ((await files.list(folder).catch(() => null)) ?? [])
    .filter((name) => names.test(name))
    .sort()
    .map((name) => `${folder}/${name}`);

/** an agent's files that exist, in rising order of precedence */
export const readHookFiles = async (input: {
  agent: Agent;
  specs: HookFile[];
  files: Files;
}): Promise<OpenedFile[]> => {
  const { agent, files } = input;
  const open = async (spec: HookFile): Promise<OpenedFile[]> => {
    const paths = spec.path.endsWith('/*.json')
      ? await listIn(posix.dirname(spec.path), /\.json$/, files)
      : [spec.path];
    return (await Promise.all(paths.map((file) => openFile({ agent, spec, file }, files)))).flat();
  };
  return (await Promise.all(input.specs.map(open))).flat();
};

/** hooks that are files of code, which only their agent can judge */
export const readCodeHooks = async ({ agent, files }: { agent: Agent; files: Files }): Promise<Hook[]> => {
  const { folders = [], names = /^$/ } = agent.scripts ?? {};
  const paths = (await Promise.all(folders.map((folder) => listIn(folder, names, files)))).flat();
  return Promise.all(
    paths.map(async (file): Promise<Hook> => {
      const isOurs = (await files.read(file).catch(() => null))?.includes('generated by rhachet-hooks');
      const stem = posix.parse(file).name;
      const event = eventOf(agent, stem) ? stem : 'as it decides';
      const origin = isOurs ? 'owned' : 'hand-written';
      return {
        agent,
        origin,
        author: null,
        file,
        line: () => null,
        event,
        matcher: '*',
        name: file,
        command: null,
        fields: {},
        issues: [],
      };
    }),
  );
};
