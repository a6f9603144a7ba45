import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ancestorsOf } from '../../support/paths';

/** where Node looks for a package's manifest, up to the place that has it */
export const lookupsOf = ({ name, from }: { name: string; from: string }): string[] => {
  const candidates = ancestorsOf(from)
    .filter((folder) => basename(folder) !== 'node_modules')
    .map((folder) => join(folder, 'node_modules', name, 'package.json'));
  return candidates.slice(0, candidates.findIndex((candidate) => existsSync(candidate)) + 1 || undefined);
};

/** the manifests that decide how some files were found: their own, and their dependencies' along each lookup */
export const listManifests = (files: string[]): string[] => {
  const manifests = new Map<string, { name?: string; needs: string[] }>();
  for (const folder of new Set(files.map(dirname)))
    for (const path of ancestorsOf(folder).map((ancestor) => join(ancestor, 'package.json'))) {
      if (manifests.has(path)) break;
      if (!existsSync(path)) continue;
      const { name, dependencies, devDependencies, optionalDependencies, peerDependencies } = JSON.parse(
        readFileSync(path, 'utf8').replace(/^\uFEFF/, ''),
      );
      // only a linked package has its devDependencies installed
      const own = !path.includes('node_modules') && devDependencies;
      manifests.set(path, {
        name,
        needs: Object.keys({ ...dependencies, ...own, ...optionalDependencies, ...peerDependencies }),
      });
      // one with no name only sets the module type of a folder in its package
      if (name) break;
    }

  const names = new Set([...manifests.values()].map(({ name }) => name));
  // pnpm upgrades a dependency by pointing a link elsewhere, and npm by nesting one; the old files stay as they were
  return [...manifests].flatMap(([path, { needs }]) => [
    path,
    ...needs.filter((name) => names.has(name)).flatMap((name) => lookupsOf({ name, from: dirname(path) })),
  ]);
};
