import { DoubtError } from '../domain/errors';
import { readGitRecords } from './spawnGit';

/** its files come from the folder, so they tell what the commit has only while the two agree */
export const refuseChangedSubmodule = async ({ top, path }: { top: string; path: string }): Promise<void> => {
  const [changed] = await readGitRecords({
    cwd: top,
    args: ['diff-files', '-z', '--name-only', '--ignore-submodules=untracked', '--', `:(literal)${path}`],
  });
  if (changed)
    throw new DoubtError(`the submodule ${path} differs from the commit that is staged for it`, {
      mend: 'run `git submodule update`, or commit the changes in the submodule and stage it',
    });
};
