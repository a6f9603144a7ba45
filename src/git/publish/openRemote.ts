import { setTimeout as sleep } from 'node:timers/promises';
import { openScratch } from './openScratch';
import {
  type CommitFile,
  type NewCommit,
  type Remote,
  type RemoteCommit,
  RemoteError,
  reasonOf,
} from './Remote';

const asData = (bytes: Buffer): (string | Buffer)[] => [`data ${bytes.length}`, bytes];

const quotePath = (path: string): string => `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

const asFileCommand = ({ path, mode, text, encoding }: CommitFile): (string | Buffer)[] =>
  text === null
    ? [`D ${quotePath(path)}`]
    : [`M ${mode} inline ${quotePath(path)}`, ...asData(Buffer.from(text, encoding))];

/** From this input, `git fast-import` makes the commit in one process and with no index, and prints its id. */
const asImportStream = ({ parent, files, message, author }: NewCommit): Buffer =>
  Buffer.concat(
    [
      'commit refs/heads/fix',
      'mark :1',
      `committer ${author.name} <${author.email}> ${Math.floor(Date.now() / 1000)} +0000`,
      ...asData(Buffer.from(message)),
      `from ${parent}`,
      ...files.flatMap(asFileCommand),
      '',
      'get-mark :1',
    ].flatMap((line) => [Buffer.from(line), Buffer.from('\n')]),
  );

const RETRY_DELAYS_MS = [1000, 4000];

// These settings are only for a partial checkout, since they make git fetch the whole history of an unknown commit.
const BLOBS_ON_DEMAND: [string, string][] = [
  ['remote.origin.promisor', 'true'],
  ['remote.origin.partialclonefilter', 'blob:none'],
];
// A shallow checkout is deepened in these steps.
const DEPTHS = [50, 2000];
const FETCH = ['fetch', '--no-tags', '--no-auto-gc', '--no-recurse-submodules'];

const parseCommit = (sha: string, raw: string): RemoteCommit => {
  const [headers = '', ...paragraphs] = raw.split('\n\n');
  return {
    sha,
    tree: /^tree (\w+)/m.exec(headers)?.[1] ?? '',
    parent: /^parent (\w+)/m.exec(headers)?.[1] ?? null,
    parents: Array.from(headers.matchAll(/^parent (\w+)/gm), ([, parent = '']) => parent),
    committerEmail: /^committer [^<]*<([^>]*)>/m.exec(headers)?.[1] ?? '',
    isSigned: /^gpgsig/m.test(headers),
    message: paragraphs.join('\n\n'),
  };
};

/** The git folder is the checkout's, and `authorization` is the value of the HTTP header. */
export const openRemote = (input: { gitDir: string; url: string; authorization: string }): Remote => {
  const { git, envWith, isShallow, isPartial, remove } = openScratch(input);
  const settings = isPartial ? BLOBS_ON_DEMAND : [];
  const onDemand = settings.flatMap(([key, value]) => ['-c', `${key}=${value}`]);
  const callServer = async (args: string[], [delay, ...later] = RETRY_DELAYS_MS): Promise<string> => {
    try {
      return await git(args);
    } catch (error) {
      if (reasonOf(error) !== 'unavailable' || delay === undefined) throw error;
      await sleep(delay);
      return callServer(args, later);
    }
  };
  const readCommit = async (sha: string): Promise<RemoteCommit> => {
    const read = (): Promise<string> => git(['cat-file', 'commit', sha]);
    const raw = await read().catch(async () => {
      await callServer([...onDemand, ...FETCH, ...(isShallow ? ['--depth=2'] : []), 'origin', sha]);
      return read();
    });
    return parseCommit(sha, raw);
  };

  return {
    env: envWith(settings),
    listTips: async (branches) => {
      const listing = await callServer([
        'ls-remote',
        '--heads',
        'origin',
        ...branches.map((name) => `refs/heads/${name}`),
      ]);
      const rows = listing.matchAll(/^(\w+)\trefs\/heads\/(.+)$/gm);
      return new Map(Array.from(rows, ([, sha = '', branch = '']) => [branch, sha]));
    },
    readCommit,
    findMergeBase: async (commits) => {
      for (const sha of commits) await readCommit(sha);
      for (const depth of [0, ...(isShallow ? DEPTHS : [])]) {
        if (depth) await callServer([...onDemand, ...FETCH, `--depth=${depth}`, 'origin', ...commits]);
        const found = await git(['merge-base', ...commits]).catch(() => '');
        if (found) return found.trim();
      }
      throw new RemoteError(`the two branches share no commit among their last ${DEPTHS.at(-1)}`);
    },
    readFile: ({ sha, path }) => git([...onDemand, 'cat-file', 'blob', `${sha}:${path}`]),
    compare: async ({ from, to }) => {
      const rows = (await git(['diff-tree', '-r', '-z', from, to])).matchAll(/:([^\0]+)\0([^\0]+)\0/g);
      return Array.from(rows, ([, change = '', path = '']) => ({ path, change }));
    },
    findLastChange: async ({ sha, paths }) => (await git(['rev-list', '-1', sha, '--', ...paths])).trim(),
    createCommit: async (commit) =>
      (await git(['fast-import', '--quiet', '--force'], asImportStream(commit))).trim(),
    moveBranch: async ({ branch, from, to }) => {
      const ref = `refs/heads/${branch}`;
      const flags = ['--porcelain', '--no-verify', '--no-signed', `--force-with-lease=${ref}:${from ?? ''}`];
      await callServer(['push', ...flags, 'origin', `${to ?? ''}:${ref}`]);
    },
    close: remove,
  };
};
