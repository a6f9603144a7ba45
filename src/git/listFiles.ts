import { readGitRecords } from './spawnGit';
import { placeOfIndex } from './trees';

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
  const paths = (await readGitRecords({ ...place, args })).filter(
    (path) => path.startsWith(prefix) && endings.some((ending) => path.endsWith(ending)),
  );
  // A file with a conflict is listed once for each side.
  return [...new Set(paths)].map((path) => path.slice(prefix.length));
};
