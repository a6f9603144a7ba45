import { realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import { stringify } from 'yaml';
import type { Snapshot } from '../domain/Snapshot';
import { ROLE_PACKAGE } from '../roles/loadPackageRoles';
import { type Manifest, readManifest } from '../roles/readManifest';
import { findPackageFolder, posixRelative } from '../support/paths';
import { findPackageManager, type PackageManager } from './packageManager';
import type { SetupPart } from './SetupPart';

const ACTION = 'ehmpathy/rhachet-hooks-action@v1';
const USES_ACTION = /^[^#\n]*uses:\s*['"]?ehmpathy\/rhachet-hooks-action[@/]/im;

// by the lockfile's format, for a project that pins no version
const PNPM_OF_LOCK: Record<string, number> = { 5: 7, 6: 8 };

type Step = Record<string, unknown>;

interface Input {
  snapshot: Snapshot;
  top: string;
  manifest: Manifest;
}

const inFolder = (folder: string): Step => (folder === '.' ? {} : { 'working-directory': folder });

/** the steps that provide a package manager, and its install that keeps to the lockfile; `folder` is from the top */
const installStepsOf = ({ name, version, lockText }: PackageManager, folder: string): Step[] => {
  const install = (frozen: string): Step => ({
    run: lockText === null ? `${name} install` : frozen,
    ...inFolder(folder),
  });
  if (name === 'npm') return [install('npm ci')];
  const frozen = install(`${name} install --frozen-lockfile`);
  if (name === 'bun')
    return [{ uses: 'oven-sh/setup-bun@v2', ...(version && { with: { 'bun-version': version } }) }, frozen];
  if (name === 'pnpm') {
    const guessed = PNPM_OF_LOCK[/^lockfileVersion: '?(\d+)/.exec(lockText ?? '')?.[1] ?? ''] ?? 10;
    const pin = version ? { package_json_file: posix.join(folder, 'package.json') } : { version: guessed };
    return [{ uses: 'pnpm/action-setup@v6', with: pin }, frozen];
  }
  const isClassic = version ? version.startsWith('1.') : !lockText?.includes('__metadata:');
  if (isClassic) return [frozen];
  return [{ run: 'npm install --global --force corepack' }, install('yarn install --immutable')];
};

/** from the top: the role packages that live in this repository and have a build, which no install runs */
const listFoldersToBuild = async ({ snapshot, top, manifest }: Input): Promise<string[]> => {
  const folders: string[] = [];
  for (const { name } of manifest.dependencies.filter(({ name }) => ROLE_PACKAGE.test(name))) {
    const installed = findPackageFolder({ name, from: snapshot.root });
    const real = installed && realpathSync.native(installed);
    if (!real || /^\.\.(\/|$)|(^|\/)node_modules\//.test(posixRelative(top, real))) continue;
    const linked = await readManifest({ snapshot, folder: posixRelative(snapshot.root, real) });
    if (linked?.scripts.build) folders.push(posixRelative(top, real));
  }
  return [...new Set(folders)];
};

const renderWorkflow = async (input: Input): Promise<string> => {
  const { snapshot, top } = input;
  const manager = await findPackageManager({ snapshot });
  const project = posixRelative(top, snapshot.root);
  const steps = [
    { uses: 'actions/checkout@v7', with: { 'persist-credentials': false } },
    { uses: 'actions/setup-node@v6', with: { 'node-version': 24, 'package-manager-cache': false } },
    ...installStepsOf(manager, posix.join(project, manager.folder)),
    ...(await listFoldersToBuild(input)).map((folder) => ({
      run: `${manager.name} run build`,
      ...inFolder(folder),
    })),
    { uses: ACTION, ...(project !== '.' && { with: inFolder(project) }) },
  ];
  return stringify(
    {
      name: 'rhachet-hooks',
      on: { pull_request: null, merge_group: null, push: { branches: ['main', 'master'] } },
      permissions: { contents: 'read' },
      jobs: { check: { 'runs-on': 'ubuntu-latest', steps } },
    },
    { nullStr: '' },
  );
};

/** a workflow that checks each pull request, unless one uses the Action already */
export const planWorkflow = async (input: Input): Promise<SetupPart> => {
  const { snapshot, top } = input;
  const folder = posixRelative(snapshot.root, join(top, '.github/workflows'));
  const names = ((await snapshot.list(folder)) ?? []).filter((name) => /\.ya?ml$/.test(name));
  const texts = await Promise.all(names.map((name) => snapshot.read(`${folder}/${name}`)));
  if (texts.some((text) => USES_ACTION.test(text ?? ''))) return {};

  const path = `${folder}/rhachet-hooks.yml`;
  if (names.includes(posix.basename(path)))
    return {
      notes: [`${path} is left as it is. To check in CI, add the step \`uses: ${ACTION}\` after an install.`],
    };
  return {
    changes: [{ path, before: null, after: await renderWorkflow(input), purpose: 'the check in CI' }],
  };
};
