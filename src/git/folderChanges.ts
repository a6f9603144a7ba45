import { posix } from 'node:path';
import { runGit } from './runGit';
import { readGitRecords } from './spawnGit';

// a command line has a limit, and past it git looks at every file
const MOST_PATHSPECS = 100;

/** the mode that `git add` would give each of some tracked files that may have changed; `000000` for a deleted one */
export const readChangedModes = async (input: {
  top: string;
  paths: string[];
}): Promise<Map<string, string>> => {
  const folders = [...new Set(input.paths.map((path) => `:(literal)${posix.dirname(path)}`))];
  const records = await readGitRecords({
    cwd: input.top,
    args: [
      'diff-files',
      '-z',
      '--ignore-submodules',
      '--',
      ...(folders.length > MOST_PATHSPECS ? [] : folders),
    ],
  });
  // `:<old mode> <new mode> …` and the path take turns
  return new Map(
    records.flatMap((record, at) => (at % 2 === 0 ? [[records[at + 1] as string, record.slice(8, 14)]] : [])),
  );
};

/** those of some files that git would store otherwise than they are on the disk, as under core.autocrlf */
export const listConverted = async ({ top, paths }: { top: string; paths: string[] }): Promise<string[]> => {
  if (paths.length === 0) return [];
  const hash = async (...flags: string[]): Promise<string[]> =>
    (
      await runGit({ cwd: top, args: ['hash-object', '--stdin-paths', ...flags], stdin: paths.join('\n') })
    ).stdout.split('\n');
  const [stored, raw] = await Promise.all([hash(), hash('--no-filters')]);
  return paths.filter((_path, at) => stored[at] !== raw[at]);
};
