import { posix } from 'node:path';
import type { Snapshot } from '../../domain/Snapshot';
import { ancestorsInRepoOf, posixRelative } from '../../support/paths';
import { findConflict } from '../../support/text';

interface LockQuery {
  name: string;
  range: string;
  /** the folder of the package.json that asks, from the lockfile's */
  importer: string;
  /** absolute: its folder in node_modules */
  installedAt: string;
}

/** what a lockfile holds for one dependency */
export interface Locked {
  /** several where it does not tell which is this importer's, and none where it names no version */
  versions: string[];
  isLink?: boolean;
  /** a commit, tarball or patch, which no version tells apart; an install of it leaves `mark` in the file `record` */
  source?: { mark: string; record: string };
}

type Reader = (text: string, query: LockQuery) => Locked | undefined;

// a lockfile can run to megabytes, and parsing it whole would take longer than all the rest of a check
const literal = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
const find = (text: string, pattern: string): string | undefined => new RegExp(pattern, 'm').exec(text)?.[1];
const findAll = (text: string, pattern: string): string[] =>
  Array.from(text.matchAll(new RegExp(pattern, 'gm')), (match) => match[1] as string);

const sourceOf = (mark: string | undefined | false, record: string): Locked['source'] =>
  mark ? { mark, record } : undefined;

/** the version in `1.2.3`, or in an alias's `name@1.2.3` */
const versionsIn = (reference: string): string[] =>
  /^(?:\/?@?[^@:]+@)?(\d+\.\d+\.\d+(?:[-+][\w.+-]+)?)$/.exec(reference)?.slice(1) ?? [];

const readNpm: Reader = (text, query) => {
  const { name, range, importer } = query;
  const folder = importer === '.' ? '' : `${importer}/`;
  const entry = find(text, `"${literal(`${folder}node_modules/${name}`)}":\\s*\\{([^{}]*)`);
  if (entry === undefined)
    return folder
      ? readNpm(text, { ...query, importer: importer.replace(/\/?[^/]+$/, '') || '.' })
      : undefined;
  const commit = find(entry, '"resolved":\\s*"git[^"]*(#\\w+)"');
  const tarball = /^(file|https?):/.test(range) && find(entry, '"integrity":\\s*"([^"]+)');
  return {
    versions: findAll(entry, '"version":\\s*"([^"]+)'),
    isLink: /"link":\s*true/.test(entry),
    source: sourceOf(commit ?? tarball, 'node_modules/.package-lock.json'),
  };
};

const readPnpm: Reader = (text, { name, importer }) => {
  // what follows the patch is the peers
  const entry = `['"]?${literal(name)}['"]?:\\r?\\n +specifier: .*\\r?\\n +version: ['"]?([^\\r\\n('"]+(?:\\(patch_hash=\\w+\\))?)`;
  const reference =
    find(text, `^  ['"]?${literal(importer)}['"]?:\\r?\\n(?:    .*\\r?\\n)*? {6}${entry}`) ??
    (importer === '.' ? find(text, `^ {2}${entry}`) : undefined);
  if (reference === undefined) return undefined;
  if (reference.startsWith('link:')) return { versions: [], isLink: true };
  return {
    versions: versionsIn(reference.replace(/\(.*/, '')),
    source: sourceOf(versionsIn(reference).length === 0 && reference, 'node_modules/.pnpm/lock.yaml'),
  };
};

const readYarn: Reader = (text, { name, range }) => {
  const entryOf = (wanted: string): string =>
    `(?:^|, )"?${literal(name)}@${wanted}(?:"?,.*|"?):\\r?\\n((?: .*\\r?\\n?)+)`;
  const own = find(text, entryOf(`(?:npm:)?${literal(range)}(?:::.*?)?`));
  if (/^(link|portal):/.test(range)) return own ? { versions: [], isLink: true } : undefined;
  // Yarn 2 lists a dependency that `resolutions` replace only under its replacement, and a patch after its base
  const entries = own ? [own] : findAll(text, entryOf('(?!workspace:).*?'));
  const last = entries.at(-1);
  if (!last) return undefined;
  return {
    versions: entries.flatMap((entry) => findAll(entry, '^  version:? "?([^\\s"]+)')),
    source:
      sourceOf(find(last, '^  resolved "((?!.*/-/).+)"'), 'node_modules/.yarn-integrity') ??
      sourceOf(
        find(last, '^  resolution: "@?[^@]+@((?!npm:|workspace:).+)"'),
        'node_modules/.yarn-state.yml',
      ),
  };
};

const readBun: Reader = (text, { name, installedAt }) => {
  const references = findAll(text, `^ +"(?:.+/)?${literal(name)}": \\["([^"]+)"`);
  const commit = references.length === 1 && /#(\w+)$/.exec(references[0] as string)?.[1];
  return references.length === 0
    ? undefined
    : { versions: references.flatMap(versionsIn), source: sourceOf(commit, `${installedAt}/.bun-tag`) };
};

const LOCKFILE_KINDS: Record<string, { manager: string; read: Reader }> = {
  'pnpm-lock.yaml': { manager: 'pnpm', read: readPnpm },
  'yarn.lock': { manager: 'yarn', read: readYarn },
  'bun.lock': { manager: 'bun', read: readBun },
  'npm-shrinkwrap.json': { manager: 'npm', read: readNpm },
  'package-lock.json': { manager: 'npm', read: readNpm },
};

/** `askedFrom` is the absolute folder of the package.json that asks */
type Query = Omit<LockQuery, 'importer'> & { askedFrom: string };

export interface Lockfile {
  /** relative to the project */
  path: string;
  /** absolute */
  folder: string;
  manager: string;
  lookUp(query: Query): Locked | undefined;
}

export const LOCKFILE_NAMES: readonly string[] = Object.keys(LOCKFILE_KINDS);

/** the lockfiles of the nearest folder that has any: the project's, or its monorepo's */
export const findLockfiles = async ({ snapshot }: { snapshot: Snapshot }): Promise<Lockfile[]> => {
  const { root } = snapshot;
  for (const folder of ancestorsInRepoOf(root) ?? [root]) {
    const found = Object.entries(LOCKFILE_KINDS).map(
      async ([file, { manager, read }]): Promise<Lockfile[]> => {
        const path = posix.join(posixRelative(root, folder), file);
        const text = await snapshot.read(path);
        if (text === null) return [];
        const conflict = findConflict({ text, file: path });
        if (conflict) throw conflict;
        const lookUp = ({ askedFrom, ...query }: Query): Locked | undefined =>
          read(text, { ...query, importer: posixRelative(folder, askedFrom) });
        return [{ path, folder, manager, lookUp }];
      },
    );
    const lockfiles = (await Promise.all(found)).flat();
    if (lockfiles.length > 0) return lockfiles;
  }
  return [];
};
