import { realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Snapshot } from '../domain/Snapshot';
import type { Survey } from '../hooks-sync/survey';
import { ROLE_PACKAGE } from '../roles/loadPackageRoles';
import { readManifest } from '../roles/readManifest';
import { findPackageFolder, isWithin, posixRelative } from '../support/paths';
import { isYarnBerry, type PackageManager } from './packageManager';

export type Step = Record<string, unknown>;

export interface WorkflowInput {
  snapshot: Snapshot;
  top: string;
  survey: Survey;
  manager: PackageManager;
  /** This joins the texts of the repository's workflows. */
  others: string;
  /** Gives this repository's way to name an action, or undefined if it must do without that action. */
  refOf(action: string): string | undefined;
}

// Where a project pins no version of pnpm, the lockfile's format tells it.
const PNPM_OF_LOCK: Record<string, number> = { 5: 7, 6: 8 };

export const inFolder = (folder: string): Step => (folder === '.' ? {} : { 'working-directory': folder });

/** Gives the steps that put the package manager on the PATH. `folder` is the install's path from the top of the repository. */
const provideManager = ({ manager, refOf }: WorkflowInput, folder: string): Step[] => {
  const { name, version, lockText } = manager;
  if (name === 'bun') {
    const uses = refOf('oven-sh/setup-bun@v2');
    if (!uses) return [{ run: `npm install --global bun@${version ?? 1}` }];
    return [{ uses, ...(version && { with: { 'bun-version': version } }) }];
  }
  if (name === 'pnpm') {
    const uses = refOf('pnpm/action-setup@v6');
    const guessed = PNPM_OF_LOCK[/^lockfileVersion: '?(\d+)/.exec(lockText ?? '')?.[1] ?? ''] ?? 10;
    if (!uses) return [{ run: `npm install --global pnpm@${version ?? guessed}` }];
    return [
      {
        uses,
        with: version ? { package_json_file: posix.join(folder, 'package.json') } : { version: guessed },
      },
    ];
  }
  return isYarnBerry(manager) ? [{ run: 'npm install --global --force corepack' }] : [];
};

/** The install keeps to the lockfile and runs no script, since a script could hide drift or run a stranger's code. */
const installCommandOf = (manager: PackageManager): string => {
  const { name, lockText } = manager;
  if (isYarnBerry(manager)) return `yarn install${lockText === null ? '' : ' --immutable'} --mode=skip-build`;
  const frozen = name === 'npm' ? 'ci' : 'install --frozen-lockfile';
  return `${name} ${lockText === null ? 'install' : frozen} --ignore-scripts`;
};

/** Lists the linked packages that roles load from and that have a build, each after those that it depends on. */
const listFoldersToBuild = async ({ snapshot, top, survey }: WorkflowInput): Promise<string[]> => {
  const findLinked = (name: string, from: string): string | null => {
    const installed = findPackageFolder({ name, from });
    const real = installed && realpathSync.native(installed);
    return real && !/^\.\.(\/|$)|(^|\/)node_modules\//.test(posixRelative(top, real)) ? real : null;
  };
  const seen = new Set<string>();
  const folders: string[] = [];
  const visit = async (folder: string | null): Promise<void> => {
    if (!folder || seen.has(folder)) return;
    seen.add(folder);
    const manifest = await readManifest({ snapshot, folder: posixRelative(snapshot.root, folder) });
    for (const { name } of manifest?.dependencies ?? []) await visit(findLinked(name, folder));
    if (manifest?.scripts.build) folders.push(posixRelative(top, folder));
  };

  // A published role package may import a linked one without declaring it, so the loaded files decide.
  const loaded = survey.roles
    .flatMap(({ loadedFrom }) => loadedFrom)
    .filter((file) => /\.[cm]?js$/.test(file));
  const isLoaded = (folder: string): boolean =>
    loaded.some((file) => isWithin(file, folder) && !isWithin(file, join(folder, 'node_modules')));
  for (const { name } of survey.manifest?.dependencies ?? []) {
    const folder = findLinked(name, snapshot.root);
    if (folder && (ROLE_PACKAGE.test(name) || isLoaded(folder))) await visit(folder);
  }
  return folders;
};

const GITHUB_PACKAGES = 'npm.pkg.github.com';

export interface RegistryLogin {
  /** These are the variables that the registry's config reads, each with its secret. */
  env: Record<string, string>;
  steps: Step[];
  usesGitHubPackages: boolean;
}

/** Finds what `.npmrc` and `.yarnrc.yml` need to log in to a private registry. */
export const findRegistryLogin = async ({
  snapshot,
  manager,
  others,
}: WorkflowInput): Promise<RegistryLogin> => {
  const read = async (name: string): Promise<string> =>
    ((await snapshot.read(posix.join(manager.folder, name))) ?? '').replace(/^\s*[#;].*/gm, '');
  const [npmrc, yarnrc] = await Promise.all([read('.npmrc'), read('.yarnrc.yml')]);
  const env: Record<string, string> = {};
  const addSecret = (variable: string, line: string): void => {
    const known = new RegExp(
      String.raw`\b${variable}: *['"]?\$\{\{ *(secrets\.\w+|github\.token) *\}\}`,
    ).exec(others);
    // GitHub reserves the secrets that start with GITHUB_.
    const isGitHubs = line.includes(GITHUB_PACKAGES) || variable.startsWith('GITHUB_');
    env[variable] ??= `\${{ ${known?.[1] ?? (isGitHubs ? 'github.token' : `secrets.${variable}`)} }}`;
  };
  for (const line of `${npmrc}\n${yarnrc}`.split('\n').filter((line) => /auth|password|username/i.test(line)))
    for (const [, variable] of line.matchAll(/\$\{([A-Za-z_]\w*)/g)) addSecret(variable as string, line);

  // For a scope's own registry, each person keeps the token in their home folder, so CI needs a login step.
  const scoped = [...npmrc.matchAll(/^\s*@[\w.-]+:registry\s*=\s*["']?https?:\/\/([\w.:/@-]+)/gm)];
  const steps = [...new Set(scoped.map(([, address]) => (address as string).replace(/\/?$/, '/')))]
    .filter((address) => !/^(registry\.npmjs\.org|npm\.jsr\.io)\//.test(address))
    .filter(
      (address) => !npmrc.split('\n').some((line) => line.trim().startsWith(`//${address.split('/')[0]}/`)),
    )
    .map((address) => {
      const variable = address.includes(GITHUB_PACKAGES) ? 'GITHUB_TOKEN' : 'NPM_TOKEN';
      addSecret(variable, address);
      return { run: `printf '//%s:_authToken=\${%s}\\n' ${address} ${variable} >> ~/.npmrc` };
    });
  return { env, steps, usesGitHubPackages: (npmrc + yarnrc).includes(GITHUB_PACKAGES) };
};

/** Gives the steps after which every role loads in CI as it does here. */
export const planInstallSteps = async (input: WorkflowInput, login: RegistryLogin): Promise<Step[]> => {
  const { snapshot, top, manager } = input;
  const folder = posix.join(posixRelative(top, snapshot.root), manager.folder);
  // A package manager fails on an unset variable in its config, even when it only runs a script.
  const env = Object.keys(login.env).length > 0 && { env: { ...login.env } };
  return [
    ...provideManager(input, folder),
    ...login.steps,
    { run: installCommandOf(manager), ...inFolder(folder), ...env },
    ...(await listFoldersToBuild(input)).map((linked) => ({
      run: `${manager.name} run build`,
      ...inFolder(linked),
      ...env,
    })),
  ];
};
