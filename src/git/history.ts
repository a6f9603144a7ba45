import { runGit } from './runGit';
import { literally, readGitRecords } from './spawnGit';

export const hasRevision = async ({ top, revision }: { top: string; revision: string }): Promise<boolean> =>
  (await runGit({ cwd: top, args: ['rev-parse', '-q', '--verify', revision], accepts: [1] })).code === 0;

interface CommittedFile {
  top: string;
  revision: string;
  path: string;
}

/** The file is looked up first, because `cat-file` exits alike for an absent file and for a damaged repository. */
const readInCommit = async ({ top, revision, path }: CommittedFile): Promise<string | null> => {
  const [record = ''] = await readGitRecords({
    cwd: top,
    args: ['ls-tree', '-z', revision, ...literally([path])],
  });
  const oid = /^\d+ blob (\w+)/.exec(record)?.[1];
  return oid ? (await runGit({ cwd: top, args: ['cat-file', 'blob', oid] })).stdout : null;
};

/** Gives null where there is no such commit, or where the commit lacks the file. */
export const readCommitted = async (file: CommittedFile): Promise<string | null> =>
  (await hasRevision(file)) ? readInCommit(file) : null;

/** Stores a text as it is, without git's filters, and gives its id. */
export const storeBlob = async ({ top, text }: { top: string; text: string | Buffer }): Promise<string> => {
  const args = ['hash-object', '-w', '--no-filters', '--stdin'];
  return (await runGit({ cwd: top, args, stdin: text })).stdout.trim();
};

/**
 * Gives the remote's default branch if this clone knows it. Otherwise it gives the usual names, with the current branch
 * if neither exists.
 */
export const listDefaultBranches = async ({ top }: { top: string }): Promise<string[]> => {
  const follow = async (ref: string, prefix: string): Promise<string> =>
    (await runGit({ cwd: top, args: ['symbolic-ref', '-q', ref], accepts: [1] })).stdout
      .trim()
      .slice(prefix.length);
  const ofRemote = await follow('refs/remotes/origin/HEAD', 'refs/remotes/origin/');
  if (ofRemote) return [ofRemote];
  const usual = ['main', 'master'];
  const refs = usual.flatMap((name) => [`refs/heads/${name}`, `refs/remotes/*/${name}`]);
  const hasUsual = (await runGit({ cwd: top, args: ['for-each-ref', ...refs] })).stdout !== '';
  const current = hasUsual ? '' : await follow('HEAD', 'refs/heads/');
  return current && !usual.includes(current) ? [current, ...usual] : usual;
};

// Each version costs two processes, and a config seldom has more versions.
const MOST_VERSIONS = 200;

/** Yields the committed texts of a file, the newest first. It ends at a commit that lacks the file. */
export async function* listVersions({ top, path }: { top: string; path: string }): AsyncGenerator<string> {
  if (!(await hasRevision({ top, revision: 'HEAD' }))) return;
  const args = ['rev-list', `--max-count=${MOST_VERSIONS}`, 'HEAD', ...literally([path])];
  for (const revision of (await runGit({ cwd: top, args })).stdout.split('\n').slice(0, -1)) {
    const text = await readInCommit({ top, revision, path });
    if (text === null) return;
    yield text;
  }
}
