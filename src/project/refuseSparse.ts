import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { registry } from '../adapters/registry';
import { InputError } from '../domain/errors';
import { RUNTIME_FOLDER } from '../domain/Lock';
import { isRoleFileName } from '../roles/namedRoles';
import { isSparseCheckout } from '../support/stateFolder';
import { quoteForTerminal } from '../support/text';
import type { Project } from './Project';

/**
 * .what = Names the folders to add, where a sparse checkout leaves out a config, a role file, the runtime or one of `scripts`.
 * .why = No hook runs there, and a config that `sync` wrote afresh would replace the team's at the next commit.
 */
export const refuseSparse = async (project: Project, scripts: string[] = []): Promise<void> => {
  const { root, snapshot, settings } = project;
  if (snapshot.isTracked || !isSparseCheckout(root)) return;
  const agents = project.areAgentsDetected ? registry.list() : project.agents;
  const paths = [
    RUNTIME_FOLDER,
    ...agents.flatMap(({ config }) => [...config.files, ...(config.folders ?? []).map(({ path }) => path)]),
    ...(settings.roles ?? []).filter(isRoleFileName),
    ...scripts,
  ].filter((path) => !posix.normalize(path).startsWith('../') && !existsSync(join(root, path)));
  if (paths.length === 0) return;

  const leftOut = await (await import('../git/spawnGit')).listSkipped({ cwd: root, paths });
  const all = [...new Set(leftOut.map(posix.dirname))].sort();
  const folders = all.filter((folder) => !all.some((other) => folder.startsWith(`${other}/`)));
  if (folders.length > 0)
    throw new InputError(
      'this sparse checkout leaves out files that the hooks need, so they do not run here',
      {
        code: 'sparse',
        fix: `in the project's folder, run \`git sparse-checkout add ${folders.map(quoteForTerminal).join(' ')}\``,
      },
    );
};
