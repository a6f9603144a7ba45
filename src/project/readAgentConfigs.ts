import { posix } from 'node:path';
import { type ParseError, parse } from 'jsonc-parser';
import type { Agent, HookFile } from '../domain/Agent';
import { momentOf } from '../domain/Agent';
import { isInputError, messageOf } from '../domain/errors';
import { certainIf, likely } from '../domain/Problem';
import type { Snapshot } from '../domain/Snapshot';
import { type JsonDocument, parseJsonDocument } from '../support/JsonDocument';
import type { Config, Hook, Scope } from './Hook';
import { parseToml } from './parseToml';
import { foldersOf, readEntries } from './readEntries';
import { readScripts } from './readScripts';

interface Source {
  agent: Agent;
  snapshot: Snapshot;
  /** The agent is to run the roles' hooks, so its file must be sound even before they are in it. */
  isBound?: boolean;
  /** A reading passes its own parser, which parses each file once for all its views. */
  parseJson?: typeof parseJsonDocument;
  /** The nested project whose files these are. */
  scope?: Scope;
}

/** Without `folders`, a hook starts in the folder of its project. */
export type Place = Pick<Config, 'agent' | 'spec' | 'file' | 'scope'> & { folders?: Hook['folders'] };

export const emptyConfig = ({ folders, ...place }: Place, state: Config['state']): Config => ({
  ...place,
  state,
  document: null,
  hooks: [],
  faults: [],
});

/** A repeated key or a trailing comma does not stop every parser. */
const isBeyondAnyParser = (text: string): boolean => {
  const errors: ParseError[] = [];
  parse(text.replace(/^\uFEFF/, ''), errors, { allowTrailingComma: true });
  return errors.length > 0;
};

/** `text` is null where the file, or the folder, could not even be read. */
const explainError = (place: Place, error: unknown, text: string | null): Config => {
  const { agent, spec, file } = place;
  const isFailure = !isInputError(error) || error.code === 'unreadable' || error.code === 'git-failed';
  // Where git or the file system fails, we cannot tell. A personal file is no part of the verdict.
  if (text === null && !spec.isPersonal && isFailure) throw error;
  // A file with no command in it holds only other settings.
  if (text !== null && !/\b(command|bash)"?\s*[:=]/.test(text)) return emptyConfig(place, 'unreadable');

  const isDead = Boolean(
    agent.versionTried && file.endsWith('.json') && text?.includes('"hooks"') && isBeyondAnyParser(text),
  );
  const problem = certainIf(isDead)(
    'config-unreadable',
    `${isDead ? 'no hook in this file runs' : 'its hooks could not be judged'}: ${messageOf(error).split('\n')[0]}`,
    (isInputError(error) && error.mend) || 'correct that line',
    { file, line: (error as { line?: number }).line },
  );
  return { ...emptyConfig(place, isDead ? 'discarded' : 'unreadable'), faults: [{ ...problem, agent }] };
};

/** The link on the way to a path that leads nowhere, as into a submodule that is not checked out. */
const findDeadLink = async (path: string, snapshot: Snapshot): Promise<string | null> => {
  if (path === '.') return null;
  if (!(await snapshot.isLink?.(path))) return findDeadLink(posix.dirname(path), snapshot);
  return (await snapshot.list(path)) === null && (await snapshot.read(path)) === null ? path : null;
};

/** A dead link would otherwise pass for no config at all. */
const explainAbsence = async (place: Place, snapshot: Snapshot): Promise<Config> => {
  const { agent, spec } = place;
  const file = spec.isPersonal ? null : await findDeadLink(place.file, snapshot);
  if (!file) return emptyConfig(place, 'absent');
  const problem = likely(
    'config-dead-link',
    `it is a link to what this checkout lacks, so ${agent.name} gets no hook from it`,
    'commit its target, or check out its submodule (`submodules: true` in actions/checkout)',
    { file },
  );
  return { ...emptyConfig({ ...place, file }, 'dead-link'), faults: [{ ...problem, agent }] };
};

/** Reads one JSON or TOML file of hooks. */
export const readTable = async (
  place: Place,
  { snapshot, isBound, parseJson = parseJsonDocument }: Source,
): Promise<Config> => {
  const { agent, spec, file, scope, folders = foldersOf(agent, snapshot.root, scope?.folder) } = place;
  let text: string | null = null;
  try {
    text = await snapshot.read(file);
    if (text === null) return await explainAbsence(place, snapshot);
    const document: JsonDocument = file.endsWith('.toml')
      ? parseToml({ file, text })
      : parseJson({ ...spec, file, text });
    return readEntries({ ...place, document, folders, isBound });
  } catch (error) {
    return explainError(place, error, text);
  }
};

/** A file of code is one hook, and only its agent can tell what it does. */
const readCode = async (place: Place, { snapshot }: Source): Promise<Config> => {
  const { agent, file } = place;
  // A compiled program is no text, and is not ours.
  const text = await snapshot.read(file).catch(() => null);
  const stem = posix.parse(file).name;
  const moment = momentOf(agent, stem);
  // Anyone can copy our header, so it counts only in a file that `sync` keeps.
  const isOursToWrite = moment !== null || agent.config.files.includes(file);
  const hook: Hook = {
    agent,
    origin: isOursToWrite && text?.includes('generated by rhachet-hooks') ? 'owned' : 'hand-written',
    author: null,
    file,
    line: () => null,
    event: moment ? stem : 'as it decides',
    moment,
    matcher: '*',
    name: file,
    command: null,
    fields: {},
    folders: foldersOf(agent, snapshot.root),
  };
  return { ...emptyConfig(place, 'sound'), hooks: [hook] };
};

const readFolder = async (
  input: { spec: HookFile; folder: string; names: RegExp; read: typeof readTable },
  source: Source,
): Promise<Config[]> => {
  const { spec, folder, names, read } = input;
  const place = { agent: source.agent, scope: source.scope, spec, file: folder };
  try {
    const listed = await source.snapshot.list(folder);
    if (listed === null) return [await explainAbsence(place, source.snapshot)];
    const files = listed.filter((name) => names.test(name)).sort();
    return await Promise.all(files.map((name) => read({ ...place, file: `${folder}/${name}` }, source)));
  } catch (error) {
    return [explainError(place, error, null)];
  }
};

/** Some of an agent's JSON and TOML files, in rising order of precedence. */
export const readAgentConfigs = async (source: Source & { specs: HookFile[] }): Promise<Config[]> => {
  const read = (spec: HookFile): Promise<Config | Config[]> =>
    spec.path.endsWith('/*.json')
      ? readFolder({ spec, folder: posix.dirname(spec.path), names: /\.json$/, read: readTable }, source)
      : readTable({ agent: source.agent, scope: source.scope, spec, file: spec.path }, source);
  return (await Promise.all(source.specs.map(read))).flat();
};

/** A personal file counts only where it is committed. Most hold only permissions, and are not worth a call of git. */
const isCommitted = async ({ file, document }: Config, snapshot: Snapshot): Promise<boolean> => {
  if (snapshot.isTracked) return true;
  if (!/hooks"/i.test(document?.text ?? '')) return false;
  const found = (await readScripts({ snapshot, paths: [file] })).get(file);
  return found?.state === 'present' && found.isTracked;
};

/** All that an agent reads hooks from in every checkout of the project. */
export const readSharedConfigs = async (source: Source): Promise<Config[]> => {
  const { files, scripts } = source.agent;
  const configs = await Promise.all([
    readAgentConfigs({ ...source, specs: files.filter(({ path }) => path[0] !== '~') }),
    ...(scripts?.folders.map((folder) =>
      readFolder({ spec: { path: folder }, folder, names: scripts.names, read: readCode }, source),
    ) ?? []),
  ]);
  return Promise.all(
    configs
      .flat()
      .map(async (config) =>
        !config.spec.isPersonal || (await isCommitted(config, source.snapshot))
          ? config
          : emptyConfig(config, 'absent'),
      ),
  );
};
