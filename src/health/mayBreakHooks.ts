import { posix } from 'node:path';
import { listKnownAgents } from '../adapters/knownAgents';
import type { Snapshot } from '../domain/Snapshot';

const NAME = /[\w.@+-]+/g;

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
  const files = listKnownAgents().flatMap(({ health }) =>
    health.files.flatMap(({ path }) => (path[0] === '~' ? [] : path)),
  );
  const folders = new Set(files.map((file) => posix.dirname(file)));
  if (
    input.paths.some((path) => folders.has(posix.dirname(path)) || /(^|\/)\.git(ignore|modules)$/.test(path))
  )
    return true;

  const texts = await Promise.all(files.map((file) => readTexts(file, input.snapshot).catch(() => [])));
  const named = new Set([...texts.flat(), ...input.commands].join(' ').toLowerCase().match(NAME));
  // a name with other characters is matched by its parts
  return input.paths.some((path) =>
    (posix.basename(path).toLowerCase().match(NAME) ?? []).every((part) => named.has(part)),
  );
};
