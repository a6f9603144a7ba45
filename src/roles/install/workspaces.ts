import { posix } from 'node:path';
import { glob } from 'tinyglobby';
import { parse } from 'yaml';
import { InputError, messageOf } from '../../domain/errors';
import type { Snapshot } from '../../domain/Snapshot';
import { isRecord } from '../../domain/values';
import { readManifest } from '../readManifest';

/** pnpm's settings in a folder; empty where it has none */
const readPnpmWorkspace = async (input: {
  snapshot: Snapshot;
  folder: string;
}): Promise<Record<string, unknown>> => {
  const file = posix.join(input.folder, 'pnpm-workspace.yaml');
  const text = await input.snapshot.read(file);
  try {
    return parse(text ?? '') ?? {};
  } catch (error) {
    throw new InputError(messageOf(error).split('\n')[0] as string, { file, fix: 'correct that line' });
  }
};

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

/** whether the package.json that an install starts from, or pnpm's settings beside it, replace a dependency's range */
export const isOverridden = async (input: {
  snapshot: Snapshot;
  /** the lockfile's, if there is one */
  lockPath: string | undefined;
  name: string;
}): Promise<boolean> => {
  const { snapshot, name } = input;
  const folder = posix.dirname(input.lockPath ?? '.');
  const manifest = (await readManifest({ snapshot, folder }))?.document.value ?? {};
  const settings = [manifest, manifest.pnpm, await readPnpmWorkspace({ snapshot, folder })].filter(isRecord);
  // a key may also name a parent or a range, as in `app>name`, `**/name` and `name@1`
  const selects = (key: string): boolean => key.split('>').some((part) => `/${part}@`.includes(`/${name}@`));
  return settings
    .flatMap(({ overrides, resolutions }) => [overrides, resolutions])
    .some((table) => isRecord(table) && Object.keys(table).some(selects));
};
