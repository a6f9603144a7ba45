import { openFolder } from '../../domain/files/openFolder';
import { print } from '../../domain/files/print';
import type { GitSnapshot } from '../../git/openGitSnapshot';
import { writeChanges } from '../../hooks-sync/writeChanges';
import type { Commit } from './Commit';
import { describeLocalChange } from './describeFix';
import { judgeCommit } from './judgeCommit';

/** where every agent's config is ignored or untracked, the commit cannot drift, and only the folder is kept current */
export const syncLocalConfigs = async ({ snapshot: index, flags }: Commit): Promise<0> => {
  if (flags.check) return 0;
  const folder = openFolder(index);
  const snapshot: GitSnapshot = {
    ...index,
    read: async (path) => (await index.read(path)) ?? folder.read(path),
    list: folder.list,
  };
  const { plan } = await judgeCommit({ snapshot, flags });
  const places = await Promise.all(plan.changes.map(({ path }) => index.locate(path)));
  const changes = plan.changes.filter((_change, at) => !places[at]?.entry);
  writeChanges({ root: index.root, changes });
  print(changes.map(describeLocalChange).join(''));
  return 0;
};
