// What the guards ask of git.

import { readGitRecords, spawnGit } from './spawnGit';

const ask: typeof readGitRecords = async (call) =>
  // A status must not take the index's lock from the command that the agent is about to run.
  readGitRecords({ ...call, env: { GIT_OPTIONAL_LOCKS: '0' } });

const literally = (paths: string[]): string[] => ['--', ...paths.map((path) => `:(literal)${path}`)];

/** Only git's own yes counts, so a secret is not copied where git could not tell. A tracked file is never ignored. */
export const isIgnored = ({ cwd, path }: { cwd: string; path: string }): Promise<boolean> =>
  ask({ cwd, args: ['check-ignore', '-q', '--', path] }).then(
    () => true,
    () => false,
  );

/**
 * .what = Lists the last commit's files at or below some paths, without reading the index.
 * .note = Where git fails, as before the first commit, no file counts as committed, and so all are saved.
 */
export const listCommitted = async ({
  top,
  paths,
}: {
  top: string;
  paths: string[];
}): Promise<Map<string, { id: string; bytes: number }>> => {
  const records = await ask({
    cwd: top,
    args: ['ls-tree', '-r', '-l', '-z', 'HEAD', ...literally(paths)],
  }).catch(() => []);
  return new Map(
    records.map((record) => {
      const tab = record.indexOf('\t');
      const [, , id = '', bytes] = record.slice(0, tab).split(/ +/);
      return [record.slice(tab + 1), { id, bytes: Number(bytes) }];
    }),
  );
};

/** .what = Lists the files whose text in the index is not the last commit's. */
export const listStagedBlobs = async ({
  top,
}: {
  top: string;
}): Promise<{ path: string; id: string; mode: number; committed: string }[]> => {
  const args =
    '-c core.fsmonitor=false diff --cached --raw -z --no-abbrev --no-renames --diff-filter=AMT --ignore-submodules';
  const records = await ask({ cwd: top, args: args.split(' ') });
  // Each file has two records: `:<mode> <mode> <id> <id> <status>`, and its path.
  return records.flatMap((path, at) => {
    if (at % 2 === 0) return [];
    const [, mode = '', committed = '', id = ''] = (records[at - 1] ?? '').split(' ');
    return [{ path, id, mode: Number.parseInt(mode, 8), committed }];
  });
};

export const readBlob = async ({ top, id }: { top: string; id: string }): Promise<Buffer> => {
  const { child, ended } = spawnGit({
    cwd: top,
    args: ['cat-file', 'blob', id],
  });
  const [chunks] = await Promise.all([child.stdout.toArray(), ended]);
  return Buffer.concat(chunks);
};

export interface Uncommitted {
  /** It leads from the top. It may be a folder, even one above the paths asked for. */
  path: string;
  state: 'edited' | 'untracked' | 'ignored';
  /** This is the id of its text in the last commit. */
  committed?: string;
}

// A clone that came in an archive must not get to run its own monitor.
const STATUS =
  '-c core.fsmonitor=false status --porcelain=v2 -z --no-renames --untracked-files=all --ignored=matching --ignore-submodules=all';

/** .what = Lists all that differs from the last commit at or below some paths. */
export const listUncommitted = async ({
  top,
  paths,
}: {
  top: string;
  paths: string[];
}): Promise<Uncommitted[]> =>
  (await ask({ cwd: top, args: [...STATUS.split(' '), ...literally(paths)] })).flatMap(
    (record): Uncommitted[] => {
      const fields = record.split(' ');
      const pathFrom = (field: number): string => fields.slice(field).join(' ').replace(/\/$/, '');
      if (record[0] === '1') return [{ path: pathFrom(8), state: 'edited', committed: fields[6] }];
      if (record[0] === 'u') return [{ path: pathFrom(10), state: 'edited' }];
      return record[0] === '#'
        ? []
        : [{ path: pathFrom(1), state: record[0] === '?' ? 'untracked' : 'ignored' }];
    },
  );

/** .what = Lists the files whose edits `git status` hides, as they are marked assume-unchanged or skip-worktree. */
export const listHidden = async ({ top, paths }: { top: string; paths: string[] }): Promise<Uncommitted[]> =>
  (await ask({ cwd: top, args: ['-c', 'core.fsmonitor=false', 'ls-files', '-v', '-z', ...literally(paths)] }))
    .filter((record) => /^[hsS]/.test(record))
    .map((record) => ({ path: record.slice(2), state: 'edited' }));

/** .what = Tells whether a clone has commits or stashes that no remote is known to have. */
export const hasUnpushedCommits = async ({ top }: { top: string }): Promise<boolean> => {
  const args = ['log', '-z', '-1', '--format=%H', '--exclude=refs/tags/*', '--all', '--not', '--remotes'];
  return (await ask({ cwd: top, args })).length > 0;
};

export const listSubmodules = async ({ top }: { top: string }): Promise<string[]> => {
  const records = await ask({ cwd: top, args: ['config', '-z', '--file', '.gitmodules', '--list'] });
  return records.flatMap((record) => /^submodule\..*\.path\n([\s\S]*)/.exec(record)?.[1] ?? []);
};
