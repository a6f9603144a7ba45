import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { registry } from '../adapters/registry';
import { mentionsRuntime } from '../adapters/shared/runtimeCommand';
import type { Agent } from '../domain/Agent';
import type { ConfigFiles, OpenedConfig } from '../domain/AgentConfig';
import { LOCK_FILE, RUNTIME_FOLDER } from '../domain/Lock';
import type { Snapshot } from '../domain/Snapshot';
import { once } from '../domain/values';
import { type JsonDocument, parseJsonDocument } from '../support/JsonDocument';
import { findRepoTop, posixRelative } from '../support/paths';
import type { Config } from './Hook';
import { type OpenedLock, openLock } from './openLock';
import { readSharedConfigs } from './readAgentConfigs';

/** Every agent's files, the lock file and the committed runtime. Each is parsed once, and only if it is needed. */
export interface Configs {
  files: ConfigFiles;
  /** The files that exist. */
  paths: string[];
  /** The way from the repository's top to the project. It is empty, or ends in a slash. */
  projectPath: string;
  /** The part of an agent's config that `sync` plans. It throws where that cannot be read. */
  open(agent: Agent): OpenedConfig;
  /** The state and the hooks of each file that an agent reads. */
  of(input: { agent: Agent; isBound: boolean }): Promise<Config[]>;
  lock(): OpenedLock;
  /** Whether a path is a link in the project's folder. */
  isLink(path: string): boolean;
  /** This parses nothing, so that a broken file of an agent that is left alone stops nothing. */
  callsRuntime(agent: Agent): boolean;
}

export const readConfigs = async ({ snapshot }: { snapshot: Snapshot }): Promise<Configs> => {
  // A file that cannot be read is an error only once someone needs it.
  const contents = new Map<string, string | { inputError: unknown }>();
  const listings = new Map<string, string[] | null>();
  const read = async (path: string): Promise<string> => {
    const content = await snapshot.read(path).catch((inputError: unknown) => ({ inputError }));
    if (content !== null) contents.set(path, content);
    return path;
  };
  const readFolder = async ({ path, reads }: { path: string; reads?: RegExp }): Promise<string[]> => {
    const names = await snapshot.list(path).catch(() => null);
    listings.set(path, names);
    return Promise.all(
      (names ?? []).filter((name) => reads?.test(name)).map((name) => read(`${path}/${name}`)),
    );
  };
  const documents = new Map<string, JsonDocument>();
  const parseJson: typeof parseJsonDocument = (input) => {
    const document = documents.get(input.file) ?? parseJsonDocument(input);
    documents.set(input.file, document);
    return document;
  };
  const files: ConfigFiles = {
    document: (file, syntax) => parseJson({ ...syntax, file, text: files.text(file) }),
    has: (path) => contents.has(path),
    names: (folder) => listings.get(folder) ?? null,
    text: (path) => {
      const content = contents.get(path) ?? null;
      if (content !== null && typeof content !== 'string') throw content.inputError;
      return content;
    },
  };

  const readAgent = async ({ id, config }: Agent) => {
    const paths = await Promise.all([...config.files.map(read), ...(config.folders ?? []).map(readFolder)]);
    return [id, { paths: paths.flat(), open: once(() => config.open(files)) }] as const;
  };
  const [agents] = await Promise.all([
    Promise.all(registry.list().map(readAgent)),
    read(LOCK_FILE),
    readFolder({ path: RUNTIME_FOLDER, reads: /./ }),
  ]);
  const byId = new Map(agents);
  return {
    files,
    paths: [...contents.keys()],
    projectPath: `${posixRelative(findRepoTop(snapshot.root) ?? snapshot.root, snapshot.root)}/`.replace(
      /^\.\/$/,
      '',
    ),
    open: ({ id }) => byId.get(id)?.open() as OpenedConfig,
    of: (input) => readSharedConfigs({ ...input, snapshot, parseJson }),
    lock: once(() => openLock(files.text(LOCK_FILE))),
    isLink: (path) =>
      lstatSync(join(snapshot.root, path), { throwIfNoEntry: false })?.isSymbolicLink() ?? false,
    callsRuntime: ({ id }) =>
      byId.get(id)?.paths.some((path) => mentionsRuntime(String(contents.get(path)))) ?? false,
  };
};
