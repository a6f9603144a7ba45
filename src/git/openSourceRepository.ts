import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError, messageOf } from '../domain/errors';
import { literally, spawnGit, withGitConfig } from './spawnGit';
import type { GitEntry } from './trees';

/** Someone else's repository. Nothing is checked out, so none of its hooks, filters or submodules come into play. */
export interface SourceRepository {
  /** Gives the commit of `HEAD`, and of each branch and tag by its full name. */
  listRefs(): Promise<Map<string, string>>;
  /** Fetches one commit, without the contents of its files where the server allows, and lists those files. */
  fetchTree(commit: string): Promise<Map<string, GitEntry>>;
  /** Fetches these contents in one request, and gives their sizes. */
  fetchBlobs(oids: string[]): Promise<number[]>;
  readBlobs(oids: string[]): Promise<Buffer[]>;
  /** Lists the subjects of the commits that changed a folder, the newest first. */
  listSubjects(input: { from: string; to: string; folder: string }): Promise<Subjects>;
  remove(): void;
}

export interface Subjects {
  subjects: string[];
  /** The older commit was not reached, as it is far back or on another branch, so these are only the latest. */
  isCut: boolean;
}

const MOST_COMMITS = 200;

const FETCH = ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '--filter=blob:none'];

const explain = (error: unknown, name: string): unknown => {
  const words = /^git [\w-]+ failed: (.*)/s.exec(messageOf(error))?.[1];
  if (!words) return error;
  const said = words.replace(/^(fatal|error|remote): /gm, '').replace(/\/\/[^/\s]*@/g, '//');
  const [reason] = said.split(/\r?\n/).filter((line) => !line.startsWith('warning:'));
  if (/not our ref|unadvertised object|remote ref|want \w+ not valid/.test(said))
    return new InputError(`${name} has no such commit`, {
      fix: 'name a tag, a branch, or one of its commits',
    });
  if (/could not read (Username|Password)|Authentication failed|Permission denied|error: 40[13]/.test(words))
    return new InputError(`${name} does not exist, or is private and git has no credentials for it`, {
      fix: 'check the address, and sign in so that `git ls-remote` reads it without asking',
    });
  return new InputError(`${name} cannot be read: ${reason}`, {
    fix: 'check the address, and that `git ls-remote` reads it without asking',
  });
};

/** Opens a repository through an empty one in a temporary folder. Messages call it `name`. */
export const openSourceRepository = ({ url, name }: { url: string; name: string }): SourceRepository => {
  const cwd = mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), 'rhachet-hooks-'));
  for (const folder of ['refs', 'objects']) mkdirSync(join(cwd, folder));
  writeFileSync(join(cwd, 'HEAD'), 'ref: refs/heads/unborn\n');
  const env = {
    // As a setting, the URL is never read as an option, and shows in no list of processes.
    ...withGitConfig([
      ['remote.origin.url', url],
      ['remote.origin.promisor', 'true'],
      ['fetch.negotiationAlgorithm', 'noop'],
      ['maintenance.auto', 'false'],
      ['gc.auto', '0'],
      ['log.showSignature', 'false'],
      // Git gives up on a server that has been silent for a minute.
      ['http.lowSpeedLimit', '1'],
      ['http.lowSpeedTime', '60'],
    ]),
    GIT_DIR: cwd,
    LC_ALL: 'C',
    // Stored credentials serve, but neither git, its credential manager nor ssh may wait for a person.
    GIT_TERMINAL_PROMPT: '0',
    GIT_ASKPASS: process.env.GIT_ASKPASS ?? '',
    GCM_INTERACTIVE: 'never',
    SSH_ASKPASS: 'false',
    SSH_ASKPASS_REQUIRE: 'force',
  };

  const git = async (args: string[], lines: string[] = []): Promise<Buffer> => {
    const { child, ended } = spawnGit({ cwd, args, env });
    const chunks: Buffer[] = [];
    child.stdout.on('data', (chunk: Buffer) => chunks.push(chunk));
    child.stdin.end(lines.map((line) => `${line}\n`).join(''));
    await ended.catch((error: unknown) => Promise.reject(explain(error, name)));
    return Buffer.concat(chunks);
  };
  const records = async (args: string[], lines?: string[]): Promise<string[]> =>
    (await git(args, lines))
      .toString()
      .split(args.includes('-z') ? '\0' : '\n')
      .slice(0, -1);

  const missing = new Set<string>();
  return {
    listRefs: async () => {
      const lines = await records(['ls-remote', 'origin', 'HEAD', 'refs/heads/*', 'refs/tags/*']);
      // An annotated tag is followed by a line with its commit, which takes its place.
      return new Map(
        lines.map((line) => line.split('\t')).map(([id = '', ref = '']) => [ref.replace(/\^\{\}$/, ''), id]),
      );
    },
    fetchTree: async (commit) => {
      await git([...FETCH, '--depth=1', 'origin', commit]);
      const [objects, files] = await Promise.all([
        records(['rev-list', '--objects', '--missing=print', `${commit}^{tree}`]),
        records(['ls-tree', '-r', '-z', commit]),
      ]);
      for (const line of objects) if (line[0] === '?') missing.add(line.slice(1));
      return new Map(
        files.map((record) => {
          const [, mode = '', oid = '', path = ''] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(record) ?? [];
          return [path, { mode, oid }];
        }),
      );
    },
    fetchBlobs: async (oids) => {
      const wanted = oids.filter((oid) => missing.delete(oid));
      if (wanted.length > 0) await git([...FETCH, '--stdin', 'origin'], wanted);
      return (await records(['cat-file', '--batch-check=%(objectsize)'], oids)).map(Number);
    },
    readBlobs: async (oids) => {
      const output = await git(['cat-file', '--batch=%(objectsize)'], oids);
      let at = 0;
      return oids.map(() => {
        const start = output.indexOf('\n', at) + 1;
        const end = start + Number(output.toString('latin1', at, start));
        at = end + 1;
        return output.subarray(start, end);
      });
    },
    listSubjects: async ({ from, to, folder }) => {
      await git([...FETCH, `--depth=${MOST_COMMITS}`, 'origin', to]);
      const isCut = !(await records(['rev-list', to])).includes(from);
      const range = isCut ? ['--max-count=20', to] : [`${from}..${to}`];
      const paths = folder ? literally([folder]) : [];
      return { subjects: await records(['log', '--no-merges', '--format=%s', ...range, ...paths]), isCut };
    },
    remove: () => rmSync(cwd, { recursive: true, force: true }),
  };
};
