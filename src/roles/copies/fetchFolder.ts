import { posix } from 'node:path';
import { InputError } from '../../domain/errors';
import { isPlainPath, MAX_COPY_BYTES, MAX_COPY_FILES } from '../../domain/RoleCopy';
import { groupBy } from '../../domain/values';
import type { SourceRepository } from '../../git/openSourceRepository';
import { EXECUTABLE_MODE, type GitEntry, SUBMODULE_MODE, SYMLINK_MODE } from '../../git/trees';
import { ownCommand } from '../../support/launcher';
import { suggest } from '../../support/suggest';
import { formatSource, type Source } from './parseSource';

export interface CopiedFile {
  bytes: Buffer;
  isExecutable: boolean;
}

/** These are files by their paths in a folder. */
export type Entries = Map<string, GitEntry>;

const below = (entries: Entries, folder: string): Entries =>
  new Map(
    [...entries].flatMap(([path, entry]) =>
      path.startsWith(`${folder}/`) ? [[path.slice(folder.length + 1), entry]] : [],
    ),
  );

/** Lists the files of a source's folder, without fetching their contents. */
export const listFolder = async (input: {
  repository: SourceRepository;
  source: Source;
  commit: string;
}): Promise<Entries> => {
  const { source, commit } = input;
  const { folder } = source;
  const tree = await input.repository.fetchTree(commit);
  const entries = folder ? below(tree, folder) : tree;
  if (entries.size > 0 || !folder) return entries;
  const known = [...new Set([...tree.keys()].map((path) => posix.dirname(path)))];
  const hint = suggest({ word: folder, known });
  throw new InputError(
    `${source.repository} has no folder ${folder} at ${source.ref ?? commit.slice(0, 7)}${hint}`,
    { fix: `to see its folders that have hooks, run \`${ownCommand()} add ${source.repository}\`` },
  );
};

const refuseOverLimit = (source: Source, what: string): never => {
  throw new InputError(`${formatSource(source)} is over the limit of ${what}`, {
    fix: 'name a smaller folder that holds only the role',
  });
};

// A chain of links ends within this many steps, unless it is a loop.
const MOST_LINKS = 8;

/** Each link becomes a copy of what it leads to, because git on Windows checks a link out as a line of text. */
const replaceLinks = async (
  { entries, source }: { entries: Entries; source: Source },
  repository: SourceRepository,
): Promise<Entries> => {
  if (entries.size > MAX_COPY_FILES) refuseOverLimit(source, '5,000 files');
  const links = [...entries].filter(([, { mode }]) => mode === SYMLINK_MODE);
  if (links.length === 0) return entries;
  const oids = links.map(([, { oid }]) => oid);
  await repository.fetchBlobs(oids);
  const texts = await repository.readBlobs(oids);
  const targets = links.map(([path], at): [string, string] => {
    const text = String(texts[at]);
    const target = posix.join(posix.dirname(path), text).replace(/\/$/, '');
    if (!/^(\/|[A-Za-z]:)/.test(text) && !`${target}/`.startsWith('../')) return [path, target];
    throw new InputError(`in ${formatSource(source)}, the link ${path} leaves the folder, to ${text}`, {
      fix: 'ask its author to put the file itself there',
    });
  });

  const files: Entries = new Map([...entries].filter(([, { mode }]) => mode !== SYMLINK_MODE));
  // A link to a folder that holds the link would copy itself without end.
  const finite = targets.filter(([path, target]) => target !== '.' && !path.startsWith(`${target}/`));
  for (let step = 0, size = -1; step < MOST_LINKS && size !== files.size; step += 1) {
    size = files.size;
    for (const [path, target] of finite) {
      const file = files.get(target);
      if (file) files.set(path, file);
      else for (const [inner, entry] of below(files, target)) files.set(`${path}/${inner}`, entry);
      if (files.size > MAX_COPY_FILES) refuseOverLimit(source, '5,000 files');
    }
  }
  return files;
};

const refuseOddNames = (source: Source, paths: string[]): void => {
  const odd = paths.find((path) => !isPlainPath(path));
  const twins = [...groupBy(paths, (path) => path.toLowerCase()).values()].find(({ length }) => length > 1);
  if (!odd && !twins) return;
  throw new InputError(
    `${formatSource(source)} has ${odd ?? twins?.join(' and ')}, which not every system can check out`,
    { fix: 'ask its author for another name, or name a smaller folder' },
  );
};

/** Fetches the contents of a source's folder. A submodule is another repository, and is only named. */
export const fetchFolder = async (input: {
  repository: SourceRepository;
  source: Source;
  entries: Entries;
}): Promise<{ files: Map<string, CopiedFile>; submodules: string[] }> => {
  const { repository, source } = input;
  const all = [...(await replaceLinks(input, repository))];
  const entries = all.filter(([, { mode }]) => mode !== SUBMODULE_MODE);
  refuseOddNames(
    source,
    entries.map(([path]) => path),
  );
  const oids = entries.map(([, { oid }]) => oid);
  const sizes = await repository.fetchBlobs(oids);
  if (sizes.reduce((sum, size) => sum + size, 0) > MAX_COPY_BYTES) refuseOverLimit(source, '20 MB');
  const blobs = await repository.readBlobs(oids);
  return {
    files: new Map(
      entries.map(([path, { mode }], at) => [
        path,
        { bytes: blobs[at] as Buffer, isExecutable: mode === EXECUTABLE_MODE },
      ]),
    ),
    submodules: all.flatMap(([path, { mode }]) => (mode === SUBMODULE_MODE ? path : [])),
  };
};
