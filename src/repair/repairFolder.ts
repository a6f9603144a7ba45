import { chmodSync, statSync } from 'node:fs';
import type { Repairable } from '../domain/Plan';
import { recordRunBits } from '../git/recordRunBits';
import { boundaryOf, openFolder, resolveInside } from '../support/folder';
import { findRepoTop } from '../support/paths';
import { writeChanges } from '../support/writeChanges';
import { planRepairs } from './planRepairs';

/** Makes the repairs in the folder. Of git's index, only the modes of those scripts change. */
export const repairFolder = async (input: { root: string; repairs: Repairable[] }): Promise<void> => {
  const { root, repairs } = input;
  const boundary = boundaryOf(root);
  const locate = (path: string): string => resolveInside({ root, boundary, path });
  const files = await planRepairs({ snapshot: openFolder({ root }), repairs });
  // Two hooks may reach one script through a link.
  const changed = files.filter(({ before, after }) => before !== after);
  writeChanges({ root, changes: [...new Map(changed.map((file) => [locate(file.path), file])).values()] });

  const paths = files.flatMap(({ path, gainsRunBit }) => (gainsRunBit ? path : []));
  for (const file of paths.map(locate)) {
    // Whoever may read the script may now run it, as after `chmod +x`.
    const { mode } = statSync(file);
    chmodSync(file, mode | ((mode & 0o444) >> 2));
  }
  if (paths.length > 0 && findRepoTop(root)) await recordRunBits({ root, paths });
};
