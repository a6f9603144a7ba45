import { posix } from 'node:path';
import type { Snapshot } from '../../domain/Snapshot';
import { groupBy, once } from '../../domain/values';
import { ancestorsInRepoOf, posixRelative } from '../../support/paths';
import { findConflict } from '../../support/text';

interface LockQuery {
  name: string;
  range: string;
  /** The folder of the package.json that asks, relative to the lockfile's. */
  importer: string;
  /** The package's absolute folder in node_modules. */
  installedAt: string;
}

/** What a lockfile holds for one dependency. */
export interface Locked {
  /** There are several where the lockfile does not tell which is this importer's, and none where it names no version. */
  versions: string[];
  isLink?: boolean;
  /** A commit, tarball or patch, which no version tells apart. An install of it leaves `mark` in the file `record`. */
  source?: { mark: string; record: string };
  /** Where it comes from, in the manager's own words, which are empty or a version for the configured registry. */
  origin?(): { from?: string; integrity?: string };
}

/**
 * Indexes the role packages and this package in one pass. A lockfile can run to megabytes, and parsing it would take
 * longer than all the rest of a check, so each pattern starts at the packages' prefix and looks back from there.
 */
type Reader = (text: string) => (query: LockQuery) => Locked | undefined;

const find = (text: string, pattern: RegExp): string | undefined => pattern.exec(text)?.[1];

const sourceOf = (mark: string | undefined | false, record: string): Locked['source'] =>
  mark ? { mark, record } : undefined;

/** Finds the version in `1.2.3`, or in an alias's `name@1.2.3`. */
const versionsIn = (reference: string): string[] =>
  /^(?:\/?@?[^@:]+@)?(\d+\.\d+\.\d+(?:[-+][\w.+-]+)?)$/.exec(reference)?.slice(1) ?? [];

const readNpm: Reader = (text) => {
  const matches = text.matchAll(/rhachet-(?:roles-|hooks)[^"/]*(?<="([^"]*))":\s*\{([^{}]*)/g);
  const entries = new Map(Array.from(matches, ([, path, entry]) => [path, entry]));
  const findEntry = (name: string, folder: string): string | undefined =>
    entries.get(posix.join(folder, 'node_modules', name)) ??
    (folder === '.' ? undefined : findEntry(name, posix.dirname(folder)));
  return ({ name, range, importer }) => {
    const entry = findEntry(name, importer);
    if (entry === undefined) return undefined;
    const commit = find(entry, /"resolved":\s*"git[^"]*(#\w+)"/);
    const tarball = /^(file|https?):/.test(range) && find(entry, /"integrity":\s*"([^"]+)/);
    return {
      versions: /"version":\s*"([^"]+)/.exec(entry)?.slice(1) ?? [],
      isLink: /"link":\s*true/.test(entry),
      source: sourceOf(commit ?? tarball, 'node_modules/.package-lock.json'),
      origin: () => ({
        from: find(entry, /"resolved":\s*"([^"]+)/),
        integrity: find(entry, /"integrity":\s*"([^"]+)/),
      }),
    };
  };
};

// The version ends at its peers, which follow the patch.
const PNPM_VERSION =
  /(?=['"]?:\r?\n +specifier: .*\r?\n +version: ['"]?(?<reference>[^\r\n('"]+(?:\(patch_hash=\w+\))?))/;
// With one project, pnpm 8 lists its dependencies at the top, and not under an importer.
const PNPM_OWNER =
  /(?<=^ {2}(?:['"]?(?<importer>[^\s'"][^\r\n'"]*)['"]?:\r?\n(?: {4}.*\r?\n)* {6})?['"]?(?<name>[^\s'"]+))/;

/** A package's key is `name@version`, with a slash before it in pnpm 8, or else its whole reference. */
const findPnpmOrigin = (
  text: string,
  name: string,
  reference: string,
): ReturnType<Required<Locked>['origin']> => {
  const keys = [`${name}@${reference}`, `/${name}@${reference}`, reference];
  const entries = text.matchAll(/^ {2}['"]?([^\s'"(][^\r\n'"(]*).*:\r?\n {4}resolution: \{(.*)\}/gm);
  const resolution = [...entries].find(([, key = '']) => keys.includes(key))?.[2] ?? '';
  const field = (key: string): string | undefined =>
    find(resolution, new RegExp(`\\b${key}: ['"]?([^,'"]+)`));
  const repo = field('repo')?.replace(/^(?!git\+)/, 'git+');
  return { from: repo ? `${repo}#${field('commit')}` : field('tarball'), integrity: field('integrity') };
};

const readPnpm: Reader = (text) => {
  const pattern = new RegExp(
    `rhachet-(?:roles-|hooks)[^\\s'":]*${PNPM_VERSION.source}${PNPM_OWNER.source}`,
    'gm',
  );
  const references = new Map<string, string | undefined>();
  for (const { groups = {} } of text.matchAll(pattern))
    references.set(`${groups.importer ?? '.'} ${groups.name}`, groups.reference);
  return ({ name, importer }) => {
    const reference = references.get(`${importer} ${name}`);
    if (reference === undefined) return undefined;
    if (reference.startsWith('link:')) return { versions: [], isLink: true };
    return {
      versions: versionsIn(reference.replace(/\(.*/, '')),
      source: sourceOf(versionsIn(reference).length === 0 && reference, 'node_modules/.pnpm/lock.yaml'),
      origin: () => findPnpmOrigin(text, name, reference.replace(/\(.*/, '')),
    };
  };
};

/** Yarn 2 wraps a patched package's reference, and ends a reference with its own parameters. */
const fromYarnReference = (reference = ''): string => {
  const own = decodeURIComponent(find(reference, /^patch:@?[^@]+@([^#]+)/) ?? '') || reference;
  const archive = find(own, /__archiveUrl=([^&]+)/);
  return archive
    ? decodeURIComponent(archive)
    : own.replace(/^npm:.*|::.*/, '').replace(/^(?:git\+)?(.*#)(?:.*&)?commit=/, 'git+$1');
};

const readYarn: Reader = (text) => {
  const matches = text.matchAll(/rhachet-(?:roles-|hooks).*:\r?\n(?<=^(\S.*):\r?\n)((?: .*\r?\n?)+)/gm);
  const requests = [...matches].flatMap(([, heading = '', entry = '']) =>
    heading.split(', ').map((request) => {
      const [, name = '', range = ''] = /^"?(.[^@]*)@(.*?)(?:::.*?)?"?$/.exec(request) ?? [];
      return { name, range, entry };
    }),
  );
  const byName = groupBy(requests, ({ name }) => name);
  const byRange = new Map(requests.map(({ name, range, entry }) => [`${name}@${range}`, entry]));
  return ({ name, range }) => {
    const own = byRange.get(`${name}@${range}`) ?? byRange.get(`${name}@npm:${range}`);
    if (/^(link|portal):/.test(range)) return own ? { versions: [], isLink: true } : undefined;
    // Yarn 2 lists a dependency that `resolutions` replace only under its replacement, and a patch after its base.
    const entries = own
      ? [own]
      : (byName.get(name) ?? []).flatMap((other) =>
          other.range.startsWith('workspace:') ? [] : other.entry,
        );
    const last = entries.at(-1);
    if (!last) return undefined;
    return {
      versions: entries.flatMap((entry) => find(entry, /^ {2}version:? "?([^\s"]+)/m) ?? []),
      source:
        sourceOf(find(last, /^ {2}resolved "((?!.*\/-\/).+)"/m), 'node_modules/.yarn-integrity') ??
        sourceOf(
          find(last, /^ {2}resolution: "@?[^@]+@((?!npm:|workspace:).+)"/m),
          'node_modules/.yarn-state.yml',
        ),
      // Yarn 2 has only the checksum of its own repacked archive, and Yarn 1 may end a URL with a SHA-1.
      origin: () => {
        const [, url, sha1] = /^ {2}resolved "(.+\.t(?:ar\.)?gz)#(\w{40})"/m.exec(last) ?? [];
        return {
          from:
            url ??
            find(last, /^ {2}resolved "(.+)"/m) ??
            fromYarnReference(find(last, /^ {2}resolution: "@?[^@]+@(.+)"/m)),
          integrity:
            find(last, /^ {2}integrity "?([^"\r\n]+)/m) ??
            (sha1 && `sha1-${Buffer.from(sha1, 'hex').toString('base64')}`),
        };
      },
    };
  };
};

const readBun: Reader = (text) => {
  const matches = text.matchAll(
    /rhachet-(?:roles-|hooks)[^"/]*(?<=["/]((?:@[^"/]+\/)?[^"/]+))": \["([^"]+)"(.*)/g,
  );
  const packages = new Map(
    Array.from(
      groupBy(matches, ([, name]) => name),
      ([name, entries]) => {
        const versions = [...new Set(entries.flatMap(([, , reference = '']) => versionsIn(reference)))];
        const [, , reference = '', rest = ''] = entries[0] ?? [];
        const isSingleSource = versions.length === 0 && entries.length === 1;
        const mark = isSingleSource && (find(reference, /#(\w+)$/) ?? find(rest, /"(sha512-[^"]+)"/));
        const origin = {
          from: versions.length > 0 ? find(rest, /^, "([^"]*)"/) : reference.replace(/^@?[^@]+@/, ''),
          integrity: find(rest, /"(sha512-[^"]+)"/),
        };
        return [name, { versions, mark, origin }];
      },
    ),
  );
  return ({ name, installedAt }) => {
    const found = packages.get(name);
    if (!found) return undefined;
    const source = sourceOf(found.mark, `${installedAt}/.bun-tag`);
    return { versions: found.versions, source, origin: () => found.origin };
  };
};

const LOCKFILE_KINDS: Record<string, { manager: string; read: Reader }> = {
  'pnpm-lock.yaml': { manager: 'pnpm', read: readPnpm },
  'yarn.lock': { manager: 'yarn', read: readYarn },
  'bun.lock': { manager: 'bun', read: readBun },
  'npm-shrinkwrap.json': { manager: 'npm', read: readNpm },
  'package-lock.json': { manager: 'npm', read: readNpm },
};

/** `askedFrom` is the absolute folder of the package.json that asks. */
type Query = Omit<LockQuery, 'importer'> & { askedFrom: string };

export interface Lockfile {
  /** The path is relative to the project. */
  path: string;
  /** The folder is absolute. */
  folder: string;
  manager: string;
  /** It knows only the role packages and this package. */
  lookUp(query: Query): Locked | undefined;
}

export const LOCKFILE_NAMES: readonly string[] = Object.keys(LOCKFILE_KINDS);

/** Finds the lockfiles of the nearest folder that has any: the project's, or its monorepo's. */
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
        const index = once(() => read(text));
        const lookUp = ({ askedFrom, ...query }: Query): Locked | undefined =>
          index()({ ...query, importer: posixRelative(folder, askedFrom) });
        return [{ path, folder, manager, lookUp }];
      },
    );
    const lockfiles = (await Promise.all(found)).flat();
    if (lockfiles.length > 0) return lockfiles;
  }
  return [];
};
