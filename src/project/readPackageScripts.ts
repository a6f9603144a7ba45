import { readFileSync, realpathSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { authorOfPackageRole } from '../domain/author';
import type { Snapshot } from '../domain/Snapshot';
import { once } from '../domain/values';
import { ROLE_PACKAGE } from '../roles/loadPackageRoles';
import { openFolder } from '../support/folder';
import { findPackageFolder, posixRelative } from '../support/paths';
import { suggest } from '../support/suggest';
import {
  type Dispatch,
  followRoleLink,
  isAskedBy,
  listDispatches,
  listLinked,
  listOwnLinks,
  listRoleLinks,
} from './dispatcher';
import type { Hook } from './Hook';
import type { Project } from './Project';
import { readCommand, type ScriptCall } from './readCommand';
import type { Script } from './readScripts';

/** An installed role package. No commit holds its files, so they come from the disk whatever the snapshot. */
export interface RolePackage {
  /** Its name and version. */
  title: string;
  /** The path from the project, with no link followed. */
  folder: string;
  /** It lies outside node_modules, so a file that it lacks may only be unbuilt. */
  isLinked: boolean;
  files: Snapshot;
}

/** A script of a role package that a hook runs. `call` is null where the package lacks it. */
export interface PackageUse {
  source: RolePackage;
  /** The script as the command names it. */
  name: string;
  call: ScriptCall | null;
  /** The command does not swallow its failure. */
  isRequired: boolean;
  isDispatched: boolean;
  hint: string;
}

export interface PackageScripts {
  packages: RolePackage[];
  usesOf(hook: Hook): PackageUse[];
  /** The files that were read, by their paths from the project. */
  scripts: Map<string, Script>;
  /** Reads more files of these packages, such as those that a script loads. Any other path is unknown. */
  read(paths: string[]): Promise<Map<string, Script>>;
}

const openPackages = ({ root, manifest, roles }: Project): RolePackage[] => {
  const named = (manifest?.dependencies ?? []).flatMap(({ name }) =>
    ROLE_PACKAGE.test(name) ? (findPackageFolder({ name, from: root }) ?? []) : [],
  );
  // A workspace's package is known only through its roles.
  const loaded = roles.flatMap(({ source }) => (source.kind === 'package' ? source.folder : []));
  const byRealPath = new Map([...loaded, ...named].map((folder) => [realpathSync.native(folder), folder]));
  return Array.from(byRealPath, ([real, folder]) => ({
    title: titleOf(real),
    folder: posixRelative(root, folder),
    isLinked: !/[\\/]node_modules[\\/]/.test(real),
    files: openFolder({ root: real }),
  }));
};

const titleOf = (folder: string): string => {
  try {
    const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    return `${name} ${version}`;
  } catch {
    return 'the package';
  }
};

const readScript = async ({ files }: RolePackage, path: string): Promise<Script | null> => {
  const text = await files.read(path).catch(() => undefined);
  if (text === null) return null;
  const mode = statSync(join(files.root, path), { throwIfNoEntry: false })?.mode ?? 0;
  const isExecutable = process.platform === 'win32' || (mode & 0o100) !== 0;
  return { state: 'present', isExecutable, isTracked: false, text: text ?? null };
};

/** Finds the scripts of installed role packages that some hooks run, by their paths or through rhachet. */
export const readPackageScripts = async (project: Project, hooks: Hook[]): Promise<PackageScripts> => {
  const packages = openPackages(project);
  const scripts = new Map<string, Script>();
  const listLinks = once(() =>
    Promise.all(
      packages.map(async (source) =>
        (await listRoleLinks({ files: source.files, folder: '.' }))?.map((link) => ({
          ...link,
          source,
          list: once(() => listLinked(source.files, link)),
        })),
      ),
    ),
  );

  const use = async (source: RolePackage, inside: string, call: ScriptCall): Promise<PackageUse> => {
    const path = posix.join(source.folder, inside);
    const script = scripts.get(path) ?? (await readScript(source, inside));
    if (script) scripts.set(path, script);
    const isRequired = call.need === 'required';
    return {
      source,
      name: inside,
      call: script && { ...call, path },
      isRequired,
      isDispatched: false,
      hint: '',
    };
  };

  const followPath = async (call: ScriptCall): Promise<PackageUse[]> => {
    if (call.need === 'optional') return [];
    const holder = packages.find(
      ({ folder }) => call.path.startsWith(`${folder}/`) && folder.includes('node_modules/'),
    );
    if (holder) return [await use(holder, posix.relative(holder.folder, call.path), call)];
    const found = await followRoleLink(call.path, async () =>
      (await listLinks()).flatMap((each) => each ?? []),
    );
    return found ? [await use(found.link.source, found.path, call)] : [];
  };

  const isOwn = async ({ kind, slug }: Dispatch): Promise<boolean> => {
    for (const link of (await listOwnLinks(project.snapshot)).filter((each) => each.kind === kind)) {
      const found = await listLinked(project.snapshot, link).catch(() => [{ slug }]);
      if (found.some((each) => each.slug === slug)) return true;
    }
    return false;
  };

  const followDispatch = async (dispatch: Dispatch, hook: Hook): Promise<PackageUse[]> => {
    const byPackage = await listLinks();
    const links = byPackage.flatMap((each) => each ?? []);
    const asked = links.filter((link) => isAskedBy(dispatch, link));
    const known = await Promise.all(
      asked.map(async (link) => (await link.list()).map((each) => ({ ...each, link }))),
    );
    const matches = known.flat().filter(({ slug }) => slug === dispatch.slug);
    const need = readCommand(hook).calls.every((call) => call.need === 'required') ? 'required' : 'tolerated';
    // rhachet looks only among the linked roles, and the hook's own role is surely one.
    const match = matches.find(({ link }) => authorOfPackageRole(link) === hook.author) ?? matches[0];
    if (match) {
      const script = {
        path: posix.join(hook.folders.root, match.link.source.folder, match.path),
        runBy: 'itself' as const,
        args: [null],
      };
      const call = { path: '', programs: [], script, need, isConditional: false } as const;
      return [
        { ...(await use(match.link.source, match.path, { ...call, programs: [] })), isDispatched: true },
      ];
    }
    // With no repo named, the script may be another package's, unless a package itself wrote the command.
    const repo =
      dispatch.repo ?? (byPackage.includes(undefined) ? null : /^repo=([^/]+)/.exec(hook.author ?? '')?.[1]);
    const source = links.find((link) => link.repo === repo)?.source;
    if (!source || (!dispatch.repo && (await isOwn(dispatch)))) return [];
    const name = `the ${dispatch.kind.slice(0, -1)} "${dispatch.slug}"`;
    const hint = suggest({ word: dispatch.slug, known: known.flat().map(({ slug }) => slug) });
    return [{ source, name, call: null, isRequired: need === 'required', isDispatched: true, hint }];
  };

  const uses = new Map<Hook, PackageUse[]>();
  for (const hook of packages.length > 0 ? hooks : []) {
    // A plugin or a nested project has another install.
    if (hook.folders.cwd !== hook.folders.root) continue;
    const found = [
      ...readCommand(hook).scripts.map(followPath),
      ...listDispatches(hook).map((dispatch) => followDispatch(dispatch, hook)),
    ];
    uses.set(hook, (await Promise.all(found)).flat());
  }
  const readAt = async (path: string): Promise<[string, Script]> => {
    const source = packages.find(({ folder }) => path.startsWith(`${folder}/`));
    const inside = source && posix.relative(source.folder, path);
    // A package manager may put a package's own dependencies anywhere.
    if (!source || !inside || inside.includes('node_modules/')) return [path, { state: 'unknown' }];
    scripts.set(path, (await readScript(source, inside)) ?? { state: 'absent', hint: '' });
    return [path, scripts.get(path) as Script];
  };
  const read = async (paths: string[]) => new Map(await Promise.all(paths.map(readAt)));
  return { packages, scripts, read, usesOf: (hook) => uses.get(hook) ?? [] };
};
