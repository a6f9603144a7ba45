import { posix } from 'node:path';
import { certainIf, likely, type Problem } from '../domain/Problem';
import type { Snapshot } from '../domain/Snapshot';
import { type Hook, USERS_PROJECT } from '../project/Hook';
import type { Project } from '../project/Project';
import { readCommand } from '../project/readCommand';
import { readHookCode } from '../project/readHookCode';
import {
  type PackageScripts,
  type PackageUse,
  type RolePackage,
  readPackageScripts,
} from '../project/readPackageScripts';
import { ROLE_PACKAGE } from '../roles/loadPackageRoles';
import { judgeCode } from './judgeCode';
import { judgeScript, type SetupSteps } from './judgeScript';

const NO_SETUP: SetupSteps = { chmods: [], targets: [] };

const upgradeOf = ({ title, isLinked }: RolePackage): string =>
  isLinked
    ? `correct it in ${title}, and build that`
    : `tell the authors of ${title}, and use another release meanwhile`;

/** An install undoes any edit of a package's script, so a fault in one has neither a repair nor a corrected line. */
const blamePackage = ({ repair, corrected, ...problem }: Problem, use: PackageUse): Problem => {
  // Some releases of rhachet make a role's scripts executable when they link it.
  const isDoubted = use.isDispatched && problem.code === 'script-not-executable';
  return { ...problem, kind: isDoubted ? 'suspect' : problem.kind, fix: upgradeOf(use.source) };
};

const judgePackageUse = (use: PackageUse, hook: Hook, { scripts }: PackageScripts): Problem[] => {
  const { source, name, call, hint, isRequired } = use;
  const problems = call
    ? judgeScript({ hook, call, scripts, setup: NO_SETUP })
    : [
        certainIf(isRequired && !source.isLinked)(
          'script-missing',
          `${source.title} lacks ${name}${hint}, so the hook fails at every call`,
          '',
        ),
      ];
  return problems.map((problem) => blamePackage(problem, use));
};

/** Judges what the packages' scripts load and do. What concerns the command itself is judged with the project. */
const judgePackageCode = async (
  hooks: Hook[],
  { usesOf, read }: PackageScripts,
  snapshot: Snapshot,
): Promise<Map<Hook, Problem[]>> => {
  const moreScripts = (hook: Hook): string[] => usesOf(hook).flatMap(({ call }) => call?.path ?? []);
  const users = hooks.filter((hook) => moreScripts(hook).length > 0);
  if (users.length === 0) return new Map();
  const code = await readHookCode({ hooks: users, snapshot, read, moreScripts });
  // pnpm links each package's whole folder, which changes no path inside it.
  const { issues } = await judgeCode({
    hooks: users,
    code,
    setup: NO_SETUP,
    snapshot: { ...snapshot, isLink: undefined },
  });
  const blame = (hook: Hook, problem: Problem): Problem[] => {
    const use = usesOf(hook).find(({ source }) => problem.message.includes(`${source.folder}/`));
    return use ? [blamePackage(problem, use)] : [];
  };
  return new Map(Array.from(issues, ([hook, own]) => [hook, own.flatMap((each) => blame(hook, each))]));
};

/** Finds a plugin's own script that its hook names by a relative path. */
const judgePluginPaths = async (hook: Hook, snapshot: Snapshot): Promise<Problem[]> => {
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

/**
 * .what = Judges the scripts that lie outside the project's own files: in a role package, or in a plugin.
 * .note = `installed` holds the paths of the install on which the verdict rests.
 */
export const judgePlaces = async (
  project: Project,
  hooks: Hook[],
): Promise<{ issues: Map<Hook, Problem[]>; installed: string[] }> => {
  const found = await readPackageScripts(project, hooks);
  const ofCode = await judgePackageCode(hooks, found, project.snapshot);
  const issues = new Map<Hook, Problem[]>();
  for (const hook of hooks)
    issues.set(hook, [
      ...found.usesOf(hook).flatMap((use) => judgePackageUse(use, hook, found)),
      ...(ofCode.get(hook) ?? []),
      ...(await judgePluginPaths(hook, project.snapshot)),
    ]);
  const manifests = (project.manifest?.dependencies ?? []).flatMap(({ name }) =>
    ROLE_PACKAGE.test(name) ? `node_modules/${name}/package.json` : [],
  );
  const layouts = found.packages.map(({ folder }) => `${folder}/rhachet.repo.yml`);
  return { issues, installed: [...manifests, ...layouts, ...found.scripts.keys()] };
};
