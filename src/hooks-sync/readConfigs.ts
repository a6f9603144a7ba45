import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { registry } from '../adapters/registry';
import { mentionsRuntime } from '../adapters/shared/runtimeCommand';
import type { Agent } from '../domain/Agent';
import type { ConfigFiles, OpenedConfig } from '../domain/AgentConfig';
import { LOCK_FILE, RUNTIME_FOLDER } from '../domain/Lock';
import type { Snapshot } from '../domain/Snapshot';
import { once } from '../domain/values';
import { findRepoTop, posixRelative } from '../support/paths';
import { type OpenedLock, openLock } from './lockFile';

/** every agent's files, the lock file and the committed runtime, each read once, and parsed once if at all */
export interface Configs {
  files: ConfigFiles;
  /** the files that exist */
  paths: string[];
  /** from the repository's top to the project: empty, or ending in a slash */
  projectPath: string;
  open(adapter: Agent): OpenedConfig;
  lock(): OpenedLock;
  /** in the project's folder */
  isLink(path: string): boolean;
  /** told without parsing, so that a broken file of a brain that is left alone stops nothing */
  callsRuntime(adapter: Agent): boolean;
}

export const readConfigs = async ({ snapshot }: { snapshot: Snapshot }): Promise<Configs> => {
  // a file that cannot be read is an error only once someone needs it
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
  const files: ConfigFiles = {
    has: (path) => contents.has(path),
    names: (folder) => listings.get(folder) ?? null,
    text: (path) => {
      const content = contents.get(path) ?? null;
      if (content !== null && typeof content !== 'string') throw content.inputError;
      return content;
    },
  };

  const readBrain = async ({ id, config }: Agent) => {
    const paths = await Promise.all([...config.files.map(read), ...(config.folders ?? []).map(readFolder)]);
    return [id, { paths: paths.flat(), open: once(() => config.open(files)) }] as const;
  };
  const [brains] = await Promise.all([
    Promise.all(registry.list().map(readBrain)),
    read(LOCK_FILE),
    readFolder({ path: RUNTIME_FOLDER, reads: /./ }),
  ]);
  const byId = new Map(brains);
  return {
    files,
    paths: [...contents.keys()],
    projectPath: `${posixRelative(findRepoTop(snapshot.root) ?? snapshot.root, snapshot.root)}/`.replace(
      /^\.\/$/,
      '',
    ),
    open: ({ id }) => byId.get(id)?.open() as OpenedConfig,
    lock: once(() => openLock(files.text(LOCK_FILE))),
    isLink: (path) =>
      lstatSync(join(snapshot.root, path), { throwIfNoEntry: false })?.isSymbolicLink() ?? false,
    callsRuntime: ({ id }) =>
      byId.get(id)?.paths.some((path) => mentionsRuntime(String(contents.get(path)))) ?? false,
  };
};
