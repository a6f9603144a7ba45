import { realpathSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { codeOf } from '../domain/errors';
import type { Snapshot } from '../domain/Snapshot';
import { once } from '../domain/values';
import {
  followRoleLink,
  isAskedBy,
  listDispatches,
  listLinked,
  listOwnLinks,
  listRoleLinks,
  type RoleLink,
} from '../project/dispatcher';
import type { Hook } from '../project/Hook';
import type { Project } from '../project/Project';
import type { PackageFiles } from '../roles/install/fetchRelease';
import type { Dependency } from '../roles/readManifest';
import { decodeText, openFolder } from '../support/folder';
import { findPackageFolder, posixRelative } from '../support/paths';
import { isFolder, listRolePackages } from './comparePackages';
import type { Content } from './describeCode';

/** One side's files, with the role packages in the releases that this side asks for. */
export interface Files {
  /** Gives the one path by which a file is known on both sides, past the links that an install makes. */
  locate(path: string): Promise<string>;
  /** It takes a path from `locate`. */
  read(path: string): Promise<Content>;
  list: Snapshot['list'];
  /** Lists the scripts that a hook has rhachet find and run, with null for each that is not there. */
  listDispatched(hook: Hook): Promise<(string | null)[]>;
}

type Source = Pick<Snapshot, 'read' | 'readBytes' | 'list'>;

/** It takes the last package in a path apart, into its name and the path inside it. */
export const IN_PACKAGE = /^(?:.*\/)?node_modules\/((?:@[^/]+\/)?[^/]+)(?:\/(.*))?$/;

const openRelease = (files: PackageFiles): Source => {
  const folders = new Map<string, Set<string>>();
  for (const file of files.keys())
    for (let path = file; path !== posix.dirname(path); path = posix.dirname(path))
      folders.set(
        posix.dirname(path),
        (folders.get(posix.dirname(path)) ?? new Set()).add(posix.basename(path)),
      );
  return {
    readBytes: async (file) => files.get(file) ?? null,
    read: async (file) =>
      files.has(file) ? decodeText({ bytes: files.get(file) as Uint8Array, file }) : null,
    list: async (folder) => (folders.has(folder) ? [...(folders.get(folder) ?? [])] : null),
  };
};

/** Gives where a package's files are compared: in the folder that it links to, or else below node_modules. */
const placeOf = (dependency: Dependency, root: string): string => {
  const { name, range } = dependency;
  if (!isFolder(dependency)) return `node_modules/${name}`;
  if (!range.startsWith('workspace:'))
    return posixRelative(root, resolve(root, range.replace(/^[a-z]+:/, '')));
  const installed = findPackageFolder({ name, from: root });
  return installed ? posixRelative(root, realpathSync.native(installed)) : `node_modules/${name}`;
};

export const openFiles = (input: {
  project: Project;
  /** This side's release of each package that moved. Any other is the same on both sides, as it is installed. */
  releases: Map<string, PackageFiles>;
}): Files => {
  const { root, snapshot } = input.project;
  const places = new Map(listRolePackages(input.project).map((each) => [each.name, placeOf(each, root)]));
  const openPackage = (name: string): Source => {
    const release = input.releases.get(name);
    const installed = !release && findPackageFolder({ name, from: root });
    return installed
      ? openFolder({ root: realpathSync.native(installed) })
      : openRelease(release ?? new Map());
  };
  const packages = new Map([...places.keys()].map((name) => [name, once(() => openPackage(name))]));
  const sourceOf = (path: string): [Source | undefined, string] => {
    const [, name, inner = '.'] = IN_PACKAGE.exec(path) ?? [];
    return name ? [packages.get(name)?.(), inner] : [snapshot, path];
  };
  const read = async (path: string): Promise<Content> => {
    const [source, inner] = sourceOf(path);
    if (!source) return null;
    return source.read(inner).catch(async (error: unknown) => {
      if (codeOf(error) !== 'invalid') throw error;
      // A file that is too large, or that lies outside the repository, is named as not compared.
      return (await source.readBytes?.(inner).catch(() => null)) ?? null;
    });
  };
  const files: Source = {
    read: (path) => read(path).then((content) => (typeof content === 'string' ? content : null)),
    list: async (path) => {
      const [source, inner] = sourceOf(path);
      return (await source?.list(inner).catch(() => null)) ?? null;
    },
  };

  const links = once(async (): Promise<RoleLink[]> => {
    const ofPackages = await Promise.all(
      [...places.values()].map((folder) => listRoleLinks({ files, folder })),
    );
    return [...(await listOwnLinks(files)), ...ofPackages.flatMap((each) => each ?? [])];
  });
  const linked = new Map<RoleLink, ReturnType<typeof listLinked>>();
  const scriptsOf = (link: RoleLink): ReturnType<typeof listLinked> =>
    linked.get(link) ??
    (linked.set(link, listLinked(files, link)).get(link) as ReturnType<typeof listLinked>);

  return {
    read,
    list: files.list,
    locate: async (path) => {
      const [, name = '', inner = ''] = IN_PACKAGE.exec(path) ?? [];
      if (places.has(name)) return posix.join(places.get(name) as string, inner);
      return (await followRoleLink(path, links))?.path ?? path;
    },
    listDispatched: async (hook) => {
      const found = listDispatches(hook).map(async (dispatch) => {
        const scripts = await Promise.all(
          (await links()).filter((link) => isAskedBy(dispatch, link)).map(scriptsOf),
        );
        const paths = scripts.flat().flatMap(({ path, slug }) => (slug === dispatch.slug ? path : []));
        return paths.length > 0 ? paths : [null];
      });
      return (await Promise.all(found)).flat();
    },
  };
};
