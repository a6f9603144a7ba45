import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../domain/errors';
import type { NotCompared } from '../domain/Review';
import { isPersonalFile } from '../project/isPersonalFile';
import type { Project } from '../project/Project';
import { fetchRelease, findGitOrigin, type PackageFiles } from '../roles/install/fetchRelease';
import { findRelease, isSameRelease, type Release } from '../roles/install/findRelease';
import { findLockfiles, type Lockfile } from '../roles/install/lockfiles';
import { readRegistrySettings } from '../roles/install/registrySettings';
import { openInstall, verifyInstall } from '../roles/install/verifyInstall';
import { ROLE_PACKAGE } from '../roles/loadPackageRoles';
import type { Dependency, Manifest } from '../roles/readManifest';
import { openFolder } from '../support/folder';
import { posixRelative } from '../support/paths';

/** A role package whose release differs between two readings. */
export interface MovedPackage {
  name: string;
  /** The base's is empty where it does not depend on the package. */
  files: { base: PackageFiles; head: PackageFiles };
}

interface Side {
  project: Project;
  lockfiles: Lockfile[];
}

export const listRolePackages = ({ manifest }: Project): Dependency[] =>
  manifest?.dependencies.filter(({ name }) => ROLE_PACKAGE.test(name)) ?? [];

/** A dependency on a folder has no releases. Its files are compared where they lie. */
export const isFolder = ({ range }: Dependency): boolean =>
  /^(link|portal|workspace):/.test(range) ||
  (/^(file:|\.)/.test(range) && !/\.(tgz|tar(\.gz)?)$/.test(range));

const releaseIn = ({ project, lockfiles }: Side, dependency: Dependency): Release =>
  findRelease({ snapshot: project.snapshot, manifest: project.manifest as Manifest, lockfiles, dependency });

const readInstalled = (folder: string): PackageFiles => {
  const entries = readdirSync(realpathSync.native(folder), { recursive: true, withFileTypes: true });
  const files = entries.flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []));
  return new Map(
    files
      .map((file) => [posixRelative(folder, file), file] as const)
      .filter(([path]) => !path.startsWith('node_modules/'))
      .map(([path, file]) => [path, readFileSync(file)]),
  );
};

/** The head's files could name any host for a token, so only the base's settings and the user's own count. */
const readTrustedNpmrc = ({ project, lockfiles }: Side): Promise<string> => {
  const { root, snapshot } = project;
  const read = async (path: string): Promise<string | null> => {
    const [committed, own] = await Promise.all([snapshot.read(path), openFolder({ root }).read(path)]);
    return committed ?? (own !== null && (await isPersonalFile({ root, path })) ? own : null);
  };
  return readRegistrySettings({ root, read, lockfile: lockfiles[0] });
};

const readBoth = async (input: {
  sides: { base: Side; head: Side };
  dependency: Dependency;
  before: Release | undefined;
  after: Release;
}): Promise<MovedPackage['files']> => {
  const { sides, dependency, before, after } = input;
  const fetch = (release: Release, { project }: Side): Promise<PackageFiles> =>
    fetchRelease({ release, snapshot: project.snapshot, readNpmrc: () => readTrustedNpmrc(sides.base) });

  const readHead = async (): Promise<PackageFiles> => {
    const repository = findGitOrigin(after)?.urls[0];
    // An install holds what `prepare` built, so a commit is best compared with a commit.
    if (repository && before && repository === findGitOrigin(before)?.urls[0])
      return fetch(after, sides.head);
    const { snapshot, manifest } = sides.head.project;
    const install = await openInstall({ snapshot });
    const installed = await verifyInstall({ install, manifest: manifest as Manifest, dependency }).catch(
      () => null,
    );
    // An install cannot be told from another tarball of the same version.
    const isTelling = before?.version !== after.version || before?.patch !== after.patch;
    if (installed && isTelling) return readInstalled(installed.folder);
    if (!after.from.includes('://') && !repository) return fetch(after, sides.head);
    // No host is asked that only the head names, so the base's registry must have the same bytes.
    if (after.integrity && after.version && !/:/.test(dependency.range.replace(/^npm:/, '')))
      return fetch({ ...after, from: '' }, sides.head);
    if (installed) return readInstalled(installed.folder);
    throw new Error('the new release is not installed');
  };
  const [base, head] = await Promise.all([before ? fetch(before, sides.base) : new Map(), readHead()]);
  return { base, head };
};

/** Reads both releases of each role package that moved. Nothing is fetched for one that did not. */
export const comparePackages = async (input: {
  base: Project;
  head: Project;
}): Promise<{ moved: MovedPackage[]; notCompared: NotCompared[] }> => {
  const result = { moved: [] as MovedPackage[], notCompared: [] as NotCompared[] };
  const dependencies = listRolePackages(input.head).filter((dependency) => !isFolder(dependency));
  if (dependencies.length === 0) return result;
  const sideOf = async (project: Project): Promise<Side> => ({
    project,
    lockfiles: await findLockfiles(project),
  });
  const opened = Promise.all([sideOf(input.base), sideOf(input.head)]);

  const compare = async (dependency: Dependency): Promise<MovedPackage | NotCompared | null> => {
    const { name } = dependency;
    let moves = '';
    try {
      const [base, head] = await opened;
      const earlier = listRolePackages(input.base).find((each) => each.name === name);
      const [before, after] = [earlier && releaseIn(base, earlier), releaseIn(head, dependency)];
      const isPinned = Boolean(after.version || after.from);
      if (before && isSameRelease(before, after) && (isPinned || earlier?.range === dependency.range))
        return null;
      moves = ` ${[before?.version, after.version].filter(Boolean).join(' → ')}`.trimEnd();
      if (before?.patch)
        result.notCompared.push({
          subject: `the base's patch of ${name}`,
          reason: 'the package is compared as it was published, so a patch that stays shows as a change',
        });
      return { name, files: await readBoth({ sides: { base, head }, dependency, before, after }) };
    } catch (error) {
      return { subject: `${name}${moves}`, reason: `its code was not compared, because ${messageOf(error)}` };
    }
  };
  for (const each of await Promise.all(dependencies.map(compare)))
    if (each && 'files' in each) result.moved.push(each);
    else if (each) result.notCompared.push(each);
  return result;
};
