import { posix } from 'node:path';
import { certainIf, likely, type Problem } from '../domain/Problem';
import type { Snapshot } from '../domain/Snapshot';
import { type Hook, USERS_PROJECT } from '../project/Hook';
import { readCommand } from '../project/readCommand';
import type { PackageUse, RolePackage } from '../project/readPackageScripts';

const upgradeOf = ({ title, isLinked }: RolePackage): string =>
  isLinked
    ? `correct it in ${title}, and build that`
    : `tell the authors of ${title}, and use another release meanwhile`;

/** Finds each script that a hook runs, and that its role package lacks. */
export const judgePackageUses = (uses: PackageUse[]): Problem[] =>
  uses.flatMap(({ source, name, call, hint, isRequired }) =>
    call
      ? []
      : certainIf(isRequired && !source.isLinked)(
          'script-missing',
          `${source.title} lacks ${name}${hint}, so the hook fails at every call`,
          upgradeOf(source),
        ),
  );

/** An install undoes any edit of a package's script, so a fault in one has neither a repair nor a corrected line. */
export const blamePackage = (problem: Problem, uses: PackageUse[]): Problem => {
  const use = uses.find(({ call }) => call && problem.message.includes(call.path));
  if (!use) return problem;
  const { repair, corrected, ...rest } = problem;
  // Some releases of rhachet make a role's scripts executable when they link it.
  const isDoubted = use.isDispatched && problem.code === 'script-not-executable';
  return { ...rest, kind: isDoubted ? 'suspect' : problem.kind, fix: upgradeOf(use.source) };
};

/** Finds a plugin's own script that its hook names by a relative path. */
export const judgePluginPaths = async (hook: Hook, snapshot: Snapshot): Promise<Problem[]> => {
  const { scope, agent } = hook;
  if (!scope || hook.folders.cwd !== USERS_PROJECT) return [];
  const paths = readCommand(hook).calls.flatMap(({ script, need }) =>
    need !== 'optional' && script?.path.startsWith(`${USERS_PROJECT}/`)
      ? posix.relative(USERS_PROJECT, script.path)
      : [],
  );
  const problems = paths.map(async (path) =>
    (await snapshot.read(posix.join(scope.folder, path)).catch(() => null)) === null
      ? []
      : likely(
          'script-missing',
          `${path} is looked for in the project of whoever installs the plugin, and not in the plugin`,
          `write "\${${agent.plugins?.variables[0]}}/${path}"`,
        ),
  );
  return (await Promise.all(problems)).flat();
};
