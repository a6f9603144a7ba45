import { posix } from 'node:path';
import { runGit } from './runGit';
import { pathspecsOf, readGitRecords } from './spawnGit';

/** Gives the mode that `git add` would record for each changed file among the paths. A deleted file has `000000`. */
export const readChangedModes = async (input: {
  top: string;
  paths: string[];
}): Promise<Map<string, string>> => {
  // Many files are asked for by their folders. One at the top is not, or git would look at the whole repository.
  const places = new Set(input.paths.map((path) => (path.includes('/') ? posix.dirname(path) : path)));
  const args = ['diff-files', '-z', '--ignore-submodules', ...pathspecsOf([...places])];
  const records = await readGitRecords({ cwd: input.top, args });
  // The records alternate between `:<old mode> <new mode> …` and the path.
  return new Map(
    records.flatMap((record, at) => (at % 2 === 0 ? [[records[at + 1] as string, record.slice(8, 14)]] : [])),
  );
};

/** Lists the given files that git would store otherwise than they are on the disk, as under core.autocrlf. */
export const listConverted = async ({ top, paths }: { top: string; paths: string[] }): Promise<string[]> => {
  if (paths.length === 0) return [];
  const hash = async (...flags: string[]): Promise<string[]> =>
    (
      await runGit({ cwd: top, args: ['hash-object', '--stdin-paths', ...flags], stdin: paths.join('\n') })
    ).stdout.split('\n');
  const [stored, raw] = await Promise.all([hash(), hash('--no-filters')]);
  return paths.filter((_path, at) => stored[at] !== raw[at]);
};
