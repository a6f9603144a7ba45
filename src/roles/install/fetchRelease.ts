import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, posix, resolve } from 'node:path';
import parseSpec from 'npm-package-arg';
import { Parser } from 'tar/parse';
import type { Snapshot } from '../../domain/Snapshot';
import { openSourceRepository } from '../../git/openSourceRepository';
import { EXECUTABLE_MODE, FILE_MODE } from '../../git/trees';
import { findProgram } from '../../support/findProgram';
import { posixRelative } from '../../support/paths';
import type { Release } from './findRelease';

/** A package's files, by their paths from its folder. */
export type PackageFiles = Map<string, Uint8Array>;

const MOST_MEGABYTES = 256;
const TOO_LARGE = `it unpacks to more than ${MOST_MEGABYTES} MB`;
const MOST_SECONDS = 120;

/** The archive is unpacked in memory, so no name in it can reach the disk. */
const unpack = (tarball: Uint8Array): Promise<PackageFiles> =>
  new Promise((done, fail) => {
    const files: PackageFiles = new Map();
    let bytes = 0;
    const parser = new Parser({ strict: true });
    parser.on('entry', (entry) => {
      bytes += entry.size;
      if (bytes > MOST_MEGABYTES * 2 ** 20) return parser.abort(new Error(TOO_LARGE));
      const chunks: Buffer[] = [];
      entry.on('data', (chunk: Buffer) => chunks.push(chunk));
      // Managers drop the top folder, and install no links.
      const path = posix.normalize(entry.path.replace(/^[^/]*\//, ''));
      if (/File$/.test(entry.type)) entry.on('end', () => files.set(path, Buffer.concat(chunks)));
    });
    parser.on('error', fail).on('end', () => done(files));
    parser.end(Buffer.from(tarball));
  });

const unpackVerified = (tarball: Uint8Array, { integrity }: Release): Promise<PackageFiles> => {
  const matches = (hash: string): boolean => {
    const [algorithm = '', digest] = hash.split('-');
    return createHash(algorithm).update(tarball).digest('base64') === digest;
  };
  if (integrity && !integrity.split(/\s+/).every(matches))
    throw new Error('its tarball does not have the integrity that the lockfile gives');
  return unpack(tarball);
};

/** npm runs in an empty folder, so it reads no settings of the checkout that is under review. */
const packWithNpm = async ({ spec, npmrc }: { spec: string; npmrc: string }): Promise<Uint8Array> => {
  const npm = findProgram('npm');
  if (!npm) throw new Error('npm is not on the PATH');
  // On Windows, npm is a batch file, which only a shell could start.
  const [program = npm, ...launch] =
    process.platform === 'win32'
      ? [process.execPath, join(dirname(npm), 'node_modules/npm/bin/npm-cli.js')]
      : [];
  const cwd = mkdtempSync(join(tmpdir(), 'rhachet-hooks-'));
  const flags = [
    '--ignore-scripts',
    '--no-dry-run',
    '--pack-destination=.',
    '--no-update-notifier',
    '--loglevel=error',
  ];
  const retries = ['--fetch-retries=1', '--fetch-retry-mintimeout=500'];
  try {
    writeFileSync(join(cwd, 'package.json'), '{}');
    writeFileSync(join(cwd, '.npmrc'), npmrc, { mode: 0o600 });
    await new Promise((done, fail) => {
      // npm 12 takes a tarball's URL only when it is told to.
      const env = { ...process.env, npm_config_allow_remote: 'all' };
      const options = { cwd, env, timeout: MOST_SECONDS * 1000, windowsHide: true };
      execFile(
        program,
        [...launch, 'pack', ...flags, ...retries, '--', spec],
        options,
        (error, _out, said) => {
          const lines = said.replace(/^npm (error|ERR!) ?/gm, '').split(/\r?\n/);
          const reason = lines.find((line) => !/^(code|errno|syscall|$)/.test(line)) ?? 'it gave no answer';
          if (error)
            fail(
              new Error(
                `npm pack failed: ${reason.replace(/\/\/[^/\s]*@|(?<=\/\S*)\?\S+/g, (part) => (part[0] === '/' ? '//' : ''))}`,
              ),
            );
          else done(undefined);
        },
      );
    });
    return readFileSync(join(cwd, readdirSync(cwd).find((name) => name.endsWith('.tgz')) as string));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
};

/** `npm pack` would run a git dependency's `prepare`, even under `--ignore-scripts`, so git alone reads it. */
const readCommit = async ({ url, commit }: { url: string; commit: string }): Promise<PackageFiles> => {
  const repository = openSourceRepository({ url, name: 'its repository' });
  try {
    // Bun shortens the id, and a server hands out a commit only by the whole one.
    const id =
      commit.length >= 40
        ? commit
        : [...(await repository.listRefs()).values()].find((each) => each.startsWith(commit));
    if (!id) throw new Error(`no tag or branch of its repository is at ${commit}`);
    const entries = [...(await repository.fetchTree(id))].filter(
      ([, { mode }]) => mode === FILE_MODE || mode === EXECUTABLE_MODE,
    );
    const oids = entries.map(([, { oid }]) => oid);
    const sizes = await repository.fetchBlobs(oids);
    if (sizes.reduce((sum, size) => sum + size, 0) > MOST_MEGABYTES * 2 ** 20) throw new Error(TOO_LARGE);
    const blobs = await repository.readBlobs(oids);
    return new Map(entries.map(([path], at) => [path, blobs[at] as Buffer]));
  } finally {
    repository.remove();
  }
};

/** Gives the commit of a release that comes from git, and the addresses of its repository in the order to try them. */
export const findGitOrigin = ({ from }: Release): { urls: string[]; commit: string } | null => {
  if (!from || isLocal(from)) return null;
  // pnpm and Yarn lock a commit on GitHub as the address of its archive.
  const spec = parseSpec(from.replace(/^https:\/\/codeload\.github\.com\/(.+)\/tar\.gz\//, 'github:$1#'));
  if (spec.type !== 'git') return null;
  const commit = spec.gitCommittish ?? '';
  if (!/^[\da-f]{7,64}$/.test(commit)) throw new Error('no lockfile says which commit it is');
  const hosted = spec.hosted as unknown as
    | Record<'https' | 'sshurl', (options: object) => string>
    | undefined;
  const plain = { noCommittish: true, noGitPlus: true };
  return { urls: hosted ? [hosted.https(plain), hosted.sshurl(plain)] : [spec.fetchSpec as string], commit };
};

const isLocal = (from: string): boolean => /^(file:|[./]|[a-z]:[\\/])/i.test(from) || !from.includes(':');

/**
 * .what = Fetches a release as data, from where its lockfile says. None of it is run, or written into the project.
 * .note = It throws an error whose message says why it could not.
 */
export const fetchRelease = async (input: {
  release: Release;
  /** A tarball in the repository is read from here. */
  snapshot: Snapshot;
  readNpmrc(): Promise<string>;
}): Promise<PackageFiles> => {
  const { release, snapshot } = input;
  const { name, version, from } = release;
  const git = findGitOrigin(release);
  if (git) {
    const [url = '', other] = git.urls;
    const first = readCommit({ ...git, url });
    return other ? first.catch(() => readCommit({ ...git, url: other }).catch(() => first)) : first;
  }
  if (from && isLocal(from)) {
    const path = resolve(release.folder, from.replace(/^file:|#.*/g, ''));
    const committed = await snapshot.readBytes?.(posixRelative(snapshot.root, path)).catch(() => null);
    return unpackVerified(committed ?? readFileSync(path), release);
  }
  if (!from && !version) throw new Error('no lockfile says which version it is');
  const spec = from || `${name}@${version}`;
  if (!/^(remote|version)$/.test(parseSpec(spec).type))
    throw new Error('it comes from no registry, tarball or commit');
  return unpackVerified(await packWithNpm({ spec, npmrc: await input.readNpmrc() }), release);
};
