import { existsSync } from 'node:fs';
import { join } from 'node:path';
import packlist from 'npm-packlist';
import type { Health } from '../domain/Plan';
import { certain, likely, notice, type Problem } from '../domain/Problem';
import { findDispatched, listDispatches } from '../project/dispatcher';
import type { Hook } from '../project/Hook';
import type { Project } from '../project/Project';
import { readCommand } from '../project/readCommand';
import { readHookCode } from '../project/readHookCode';
import { type OwnRoles, ownPackageOf, withRoles } from '../project/readOwnRoles';
import { examineHooks, toHealth } from './judgeHealth';

/** These causes lie in the declaration, and so hold in any project that binds it. */
const OF_DECLARATION = /^(command|condition|event|except|matcher|personal|timeout|variable)-/;

/** Lists the files that `npm pack` would take, by npm's own rules, and runs none of the package's scripts. */
const listPacked = async ({ root, manifest }: Project): Promise<Set<string>> => {
  const { bin, ...fields } = manifest?.document.value ?? {};
  const tree = {
    path: root,
    package: { ...fields, bin: typeof bin === 'string' ? { bin } : bin, bundleDependencies: [] },
    isProjectRoot: true,
  };
  return new Set(await packlist(tree));
};

/** Judges the roles that a repository publishes, as their users will get them. */
export const judgeOwnRoles = async (project: Project, { roles, withOwnCode }: OwnRoles): Promise<Health> => {
  const view = withRoles({ ...project, listConfigs: async () => [] }, roles);
  const examination = await examineHooks(view);
  const packed = ownPackageOf(project) ? await listPacked(project) : null;
  const { codeOf } = await readHookCode({ hooks: examination.hooks, snapshot: project.snapshot });
  // A build may have made a script that git ignores, and npm packs from the disk.
  const isPresent = (path: string): boolean =>
    !path.includes('node_modules/') && existsSync(join(project.root, path));

  const judge = async (hook: Hook): Promise<Problem[]> => {
    const isOwn = hook.declaration !== undefined && withOwnCode.has(hook.declaration);
    const paths = codeOf(hook).files.filter(isPresent);
    const dispatched = await Promise.all(
      listDispatches(hook).map((dispatch) =>
        findDispatched({ dispatch, files: project.snapshot, folder: '.' }),
      ),
    );
    const unpacked = [...(isOwn ? paths : []), ...dispatched.flat()]
      .filter((path) => packed?.has(path) === false)
      .map((path) =>
        certain(
          'script-unpacked',
          `\`npm pack\` leaves ${path} out, so the hook fails wherever the package is installed`,
          'add it to "files" in package.json, and see that no .npmignore covers it',
        ),
      );
    // A role that is also bound here has had its verdict.
    if (project.roles.some(({ author }) => author === hook.author)) return unpacked;
    const strayed = (
      isOwn
        ? []
        : readCommand(hook)
            .scripts.map(({ path }) => path)
            .filter(isPresent)
    ).map((path) =>
      likely(
        'script-missing',
        `it looks for ${path} in the project that binds the role, and not in the role's folder`,
        `if the script comes with the role, start its path with \${ROLE_ROOT}`,
      ),
    );
    const issues = examination.issuesOf(hook).filter(({ code }) => isOwn || OF_DECLARATION.test(code));
    return [...issues, ...unpacked, ...strayed];
  };
  const issues = new Map(
    await Promise.all(examination.hooks.map(async (hook) => [hook, await judge(hook)] as const)),
  );
  const health = toHealth({ ...examination, issuesOf: (hook) => issues.get(hook) ?? [] }, project.settings);
  const warnings = roles
    .filter(({ author }) => !project.roles.some((bound) => bound.author === author))
    .flatMap(({ author, warnings }) =>
      warnings.map((text) => notice('declaration-warning', `${author}: ${text}`)),
    );
  return { ...health, notices: [...health.notices, ...warnings], published: examination.hooks.length };
};
