import { InputError } from '../domain/errors';
import type { Snapshot } from '../domain/Snapshot';
import { isRecord } from '../domain/values';
import { errorAt, type JsonDocument, parseJsonDocument } from '../support/JsonDocument';
import { ancestorsInRepoOf, posixRelative } from '../support/paths';

export interface Dependency {
  name: string;
  range: string;
  /** Its key in package.json, such as `devDependencies`. */
  section: string;
}

/** What we need of a package.json. */
export interface Manifest {
  document: JsonDocument;
  /** The folder from the project: `.`, a workspace, or a monorepo's root. */
  folder: string;
  scripts: Record<string, string>;
  dependencies: Dependency[];
}

// Where a name stands twice, the first section decides.
const SECTIONS = ['optionalDependencies', 'devDependencies', 'dependencies', 'peerDependencies'];

const stringsIn = (document: JsonDocument, key: string): [string, string][] => {
  const section = document.value[key] ?? {};
  if (!isRecord(section)) throw errorAt({ document, path: [key], problem: 'must be an object' });
  return Object.entries(section).filter((entry): entry is [string, string] => typeof entry[1] === 'string');
};

/** Parses a file that declares hooks. A blank one was cut short, and must not read as declaring none. */
export const parseDeclaringJson = (input: { file: string; text: string | null }): JsonDocument => {
  if (input.text?.trim() === '')
    throw new InputError('the file is empty, so it cannot say which hooks are declared', {
      file: input.file,
      fix: 'restore it from git, or finish writing it',
    });
  return parseJsonDocument(input);
};

/** Gives null where the folder has no package.json. */
export const readManifest = async (input: {
  snapshot: Snapshot;
  folder?: string;
}): Promise<Manifest | null> => {
  const { snapshot, folder = '.' } = input;
  const file = folder === '.' ? 'package.json' : `${folder}/package.json`;
  const text = await snapshot.read(file);
  if (text === null) return null;

  const document = parseDeclaringJson({ file, text });
  const dependencies = new Map<string, Dependency>();
  for (const section of SECTIONS)
    for (const [name, range] of stringsIn(document, section))
      if (!dependencies.has(name)) dependencies.set(name, { name, range, section });
  return {
    document,
    folder,
    scripts: Object.fromEntries(stringsIn(document, 'scripts')),
    dependencies: [...dependencies.values()],
  };
};

const listsUs = (manifest: Manifest | null): boolean =>
  manifest?.dependencies.some(({ name }) => name === 'rhachet-hooks') ?? false;

/** Finds the package.json that makes this package a dependency: the project's own, or its monorepo's. */
export const findManifestWithRuntime = async (input: {
  snapshot: Snapshot;
  manifest: Manifest | null;
}): Promise<Manifest | null> => {
  const { snapshot } = input;
  if (listsUs(input.manifest)) return input.manifest;
  for (const folder of ancestorsInRepoOf(snapshot.root)?.slice(1) ?? []) {
    const manifest = await readManifest({ snapshot, folder: posixRelative(snapshot.root, folder) });
    if (listsUs(manifest)) return manifest;
  }
  return null;
};

export const dependsOnRuntime = async (input: {
  snapshot: Snapshot;
  manifest: Manifest | null;
}): Promise<boolean> => (await findManifestWithRuntime(input)) !== null;
