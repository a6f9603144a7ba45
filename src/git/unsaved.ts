// What the guards ask of git.

import { join } from 'node:path';
import { findCacheFile, readCacheFile, writeCacheFile } from '../support/cache';
import { isWithin } from '../support/paths';
import { statOf } from '../support/realPath';
import { stampOf } from '../support/stamps';
import { findGitFolder } from '../support/stateFolder';
import { askGit, literally, spawnGit } from './spawnGit';

/** Only git's own yes counts, so a secret is not copied where git could not tell. A tracked file is never ignored. */
export const isIgnored = ({ cwd, path }: { cwd: string; path: string }): Promise<boolean> =>
  askGit(cwd, ['check-ignore', '-q', '--', path]).then(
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
  const records = await askGit(top, ['ls-tree', '-r', '-l', '-z', 'HEAD', ...literally(paths)]).catch(
    () => [],
  );
  return new Map(
    records.map((record) => {
      const tab = record.indexOf('\t');
      const [, , id = '', bytes] = record.slice(0, tab).split(/ +/);
      return [record.slice(tab + 1), { id, bytes: Number(bytes) }];
    }),
  );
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
  /** For a file that git tracks, these are the ids of its text in the last commit and in the index. */
  inGit?: string[];
  /** The index holds this text, and neither the commit nor the file does. */
  staged?: { id: string; mode: number };
}

const STATUS =
  'status --porcelain=v2 -z --no-renames --untracked-files=all --ignored=matching --ignore-submodules=all';
const SUBMODULE_MODE = '160000';

const parseStatus = (record: string): Uncommitted[] => {
  const fields = record.split(' ');
  const pathFrom = (field: number): string => fields.slice(field).join(' ').replace(/\/$/, '');
  if (record[0] === '#') return [];
  if (record[0] === 'u') return [{ path: pathFrom(10), state: 'edited', inGit: [] }];
  if (record[0] !== '1') return [{ path: pathFrom(1), state: record[0] === '?' ? 'untracked' : 'ignored' }];
  const [, status = '', , , mode = '', , committed = '', id = ''] = fields;
  const staged = /[AMT][^.]/.test(status) ? { id, mode: Number.parseInt(mode, 8) } : undefined;
  return [
    { path: pathFrom(8), state: 'edited', inGit: [committed, id].filter((id) => /[^0]/.test(id)), staged },
  ];
};

/**
 * Lists what `git status` is silent about: submodules, and files marked assume-unchanged or skip-worktree. The
 * answer is cached until the index changes, which spares most prompts a second process.
 */
const listUnwatched = async (top: string): Promise<Uncommitted[]> => {
  const stamp = stampOf(join(findGitFolder(top) ?? top, 'index'));
  const file = findCacheFile({ root: top, name: `unwatched-${top.slice(-60)}` });
  const cached = readCacheFile<{ stamp: string; entries: Uncommitted[] }>(file);
  if (cached?.stamp === stamp) return cached.entries;
  // Each record is `<flag> <mode> <id> <stage>`, a tab and the path.
  const entries = (await askGit(top, ['ls-files', '-v', '-s', '-z']))
    .filter((record) => /^[hsS]/.test(record) || record.startsWith(SUBMODULE_MODE, 2))
    .map((record): Uncommitted => {
      const [, , id = ''] = record.split(' ');
      return { path: record.slice(record.indexOf('\t') + 1), state: 'edited', inGit: [id] };
    })
    // A sparse checkout marks thousands of absent files. An absent submodule may come without a change of the index.
    .filter(({ path }, _at, all) => all.length < 1000 || statOf(join(top, path)));
  writeCacheFile(file, { stamp, entries });
  return entries;
};

/** .what = Lists all that may differ from the last commit at or below some paths, and the submodules there. */
export const listUncommitted = async ({
  top,
  paths,
}: {
  top: string;
  paths: string[];
}): Promise<Uncommitted[]> => {
  const [records, unwatched] = await Promise.all([
    askGit(top, [...STATUS.split(' '), ...(paths.includes('.') ? [] : literally(paths))]),
    listUnwatched(top),
  ]);
  const entries = [
    ...unwatched.filter(({ path }) => paths.some((folder) => isWithin(path, folder))),
    ...records.flatMap(parseStatus),
  ];
  return [...new Map(entries.map((entry) => [entry.path, entry])).values()];
};

/** .what = Tells whether a clone has commits or stashes that no remote is known to have. */
export const hasUnpushedCommits = async ({ top }: { top: string }): Promise<boolean> => {
  const args = ['log', '-z', '-1', '--format=%H', '--exclude=refs/tags/*', '--all', '--not', '--remotes'];
  return (await askGit(top, args)).length > 0;
};

/**
 * .what = Lists texts that git still has: as `<id> <path>`, those that recent commits added or replaced, or that
 *         an edit has replaced since; and by id, those that only the index holds.
 */
export const listRecentBlobs = async (input: {
  top: string;
  since: number;
}): Promise<{ committed: Set<string>; staged: Set<string> }> => {
  // Each file has two records: `:<mode> <mode> <old id> <new id> <status>`, and its path.
  const list = async (...args: string[]): Promise<{ before: string; after: string; path: string }[]> => {
    const raw = ['--raw', '-z', '--no-abbrev', '--no-renames', '--'];
    const records = await askGit(input.top, [...args, ...raw]).catch(() => []);
    return records.flatMap((record, at) => {
      const [, before, after = ''] = /^\s*:\d+ \d+ (\w+) (\w+) \w+$/.exec(record) ?? [];
      return before ? [{ before, after, path: records[at + 1] ?? '' }] : [];
    });
  };
  const since = `--since=${new Date(input.since).toISOString()}`;
  const [commits, edits, staged] = await Promise.all([
    list('log', '--format=', '--root', '--max-count=2000', since, '--branches', '--remotes', 'HEAD'),
    list('diff-index', 'HEAD'),
    list('diff', '--cached'),
  ]);
  return {
    committed: new Set([
      ...[...commits, ...edits].map(({ before, path }) => `${before} ${path}`),
      ...commits.map(({ after, path }) => `${after} ${path}`),
    ]),
    staged: new Set(staged.map(({ after }) => after)),
  };
};
