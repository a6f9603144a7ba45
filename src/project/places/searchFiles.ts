import { glob } from 'tinyglobby';
import type { Snapshot } from '../../domain/Snapshot';
import { listFiles } from '../../git/listFiles';
import { findRepoTop, posixRelative } from '../../support/paths';

const ENDINGS = ['.json', 'config.toml', '.md'];

// An install is someone else's, and the copies that `add` makes are judged as roles.
const NEVER_SEARCHED = /(^|\/)(node_modules|\.rhachet-roles|\.rhachet-hooks)\//;

// Outside git nothing is ignored, and the folder may be someone's whole home.
const MOST_DEPTH = 6;

const searchDisk = (root: string): Promise<string[]> =>
  glob(
    ENDINGS.map((ending) => `**/*${ending}`),
    {
      cwd: root,
      dot: true,
      deep: MOST_DEPTH,
      followSymbolicLinks: false,
      ignore: ['**/node_modules/**', '**/.git/**'],
    },
  );

/** Git may be absent, or refuse another user's repository. The disk is searched then. */
const searchFolder = (root: string): Promise<string[]> => {
  const top = findRepoTop(root);
  if (!top) return searchDisk(root);
  const project = top === root ? '' : posixRelative(top, root);
  return listFiles({ top, project, source: 'folder', endings: ENDINGS }).catch(() => searchDisk(root));
};

/** The files at any depth of a project that could hold hooks, or mark a place that does. */
export const searchFiles = async (snapshot: Snapshot): Promise<string[]> =>
  (await (snapshot.listFiles?.(ENDINGS) ?? searchFolder(snapshot.root)))
    .filter((path) => !NEVER_SEARCHED.test(path))
    .sort();

/** The folders in which one of the files lies at the given path. */
export const foldersWith = (files: string[], path: string): string[] =>
  files.flatMap((file) =>
    file === path ? '.' : file.endsWith(`/${path}`) ? file.slice(0, -path.length - 1) : [],
  );
