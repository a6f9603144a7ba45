import { readGitOutput } from './spawnGit';
import { placeOfIndex } from './trees';

/** A commit lists all its files, and to make a string of each name would take longer than git does. */
const pathsWith = (ending: string, listing: Buffer): string[] => {
  const [paths, end] = [[] as string[], Buffer.from(`${ending}\0`)];
  for (let at = listing.indexOf(end); at >= 0; at = listing.indexOf(end, at + 1))
    paths.push(listing.toString('utf8', listing.lastIndexOf(0, at) + 1, at + end.length - 1));
  return paths;
};

/**
 * .what = The files at any depth of a project whose names have one of some endings, by their paths from it.
 * .note = The folder has what `git add -A` would stage. `project` is its path from the top, or is empty.
 */
export const listFiles = async (input: {
  top: string;
  project: string;
  source: 'folder' | 'index' | { indexFile: string } | { revision: string; env?: Record<string, string> };
  endings: string[];
}): Promise<string[]> => {
  const { top, project, source, endings } = input;
  const untracked = source === 'folder' ? ['--others', '--exclude-standard'] : [];
  // Git matches a pattern with one leading star as quickly as a plain name.
  const args =
    typeof source === 'object' && 'revision' in source
      ? ['ls-tree', '-r', '-z', '--name-only', '--end-of-options', source.revision]
      : ['ls-files', '-z', '--cached', ...untracked, '--', ...endings.map((ending) => `*${ending}`)];
  const place = placeOfIndex({ top, ...(typeof source === 'object' && source) });
  const prefix = project && `${project}/`;
  const listing = await readGitOutput({ ...place, args });
  const paths = endings
    .flatMap((ending) => pathsWith(ending, listing))
    .filter((path) => path.startsWith(prefix));
  // A file with a conflict is listed once for each side.
  return [...new Set(paths)].map((path) => path.slice(prefix.length));
};
