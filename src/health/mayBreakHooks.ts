import { readdirSync, readlinkSync } from 'node:fs';
import { join, posix } from 'node:path';
import { registry } from '../adapters/registry';
import type { Snapshot } from '../domain/Snapshot';

const NAME = /[\w.@+-]+/g;
const FOLDER = /(?<![\w$.-])[\w.-]+(\/[\w.-]+)*(?=\/)/g;

/** a config or a script may be a link to a file of another name */
const listLinkTargets = (folder: string): string[] => {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
      entry.isSymbolicLink() ? readlinkSync(join(folder, entry.name)) : [],
    );
  } catch {
    return [];
  }
};

const readTexts = async (path: string, snapshot: Snapshot): Promise<(string | null)[]> => {
  const folder = posix.dirname(path);
  const names = path.endsWith('/*.json') ? ((await snapshot.list(folder)) ?? []) : [posix.basename(path)];
  return Promise.all(
    names.filter((name) => /\.(json|toml)$/.test(name)).map((name) => snapshot.read(`${folder}/${name}`)),
  );
};

/**
 * .what = whether a change to some files, by their paths from the project, could break a hook
 * .why = nearly no commit does, and this tells so without parsing a command
 */
export const mayBreakHooks = async (input: {
  paths: string[];
  commands: string[];
  snapshot: Snapshot;
}): Promise<boolean> => {
  const files = registry
    .list()
    .flatMap((agent) => agent.files.flatMap(({ path }) => (path[0] === '~' ? [] : path)));
  const folders = new Set(files.map((file) => posix.dirname(file)));
  // behind a linked folder, a config has its usual name at another path
  const names = new Set([...files.map((file) => posix.basename(file)), '.gitignore', '.gitmodules']);
  if (input.paths.some((path) => folders.has(posix.dirname(path)) || names.has(posix.basename(path))))
    return true;

  const texts = await Promise.all(files.map((file) => readTexts(file, input.snapshot).catch(() => [])));
  const text = [...texts.flat(), ...input.commands].join(' ');
  const inUse = files.flatMap((file, at) => (texts[at]?.some(Boolean) ? posix.dirname(file) : []));
  const targets = [...new Set([...inUse, ...(text.match(FOLDER) ?? [])])].flatMap((folder) =>
    listLinkTargets(join(input.snapshot.root, folder)),
  );
  const named = new Set([text, ...targets].join(' ').toLowerCase().match(NAME));
  // a name with other characters is matched by its parts
  return input.paths.some((path) =>
    (posix.basename(path).toLowerCase().match(NAME) ?? []).every((part) => named.has(part)),
  );
};
