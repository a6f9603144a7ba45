import { posix } from 'node:path';
import { glob } from 'tinyglobby';
import type { Snapshot } from '../../domain/Snapshot';
import { readPnpmWorkspace } from './readPnpmWorkspace';

/** the folders of a monorepo's packages, relative to its root */
export const listWorkspaces = async (input: {
  snapshot: Snapshot;
  workspaces: unknown;
}): Promise<string[]> => {
  const { snapshot, workspaces } = input;
  const declared = [
    workspaces,
    (workspaces as { packages?: unknown })?.packages,
    (await readPnpmWorkspace({ snapshot, folder: '.' })).packages,
  ];
  const patterns = declared.flat().filter((pattern) => typeof pattern === 'string');
  const manifests = await glob(
    patterns.map((pattern) => `${pattern.replace(/\/$/, '')}/package.json`),
    { cwd: snapshot.root, ignore: ['**/node_modules/**'] },
  );
  return manifests
    .map((manifest) => posix.dirname(manifest))
    .filter((folder) => folder !== '.')
    .sort();
};
