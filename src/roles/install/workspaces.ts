import { posix } from 'node:path';
import { glob, isDynamicPattern } from 'tinyglobby';
import { parse } from 'yaml';
import { InputError, messageOf } from '../../domain/errors';
import type { Snapshot } from '../../domain/Snapshot';
import { isRecord } from '../../domain/values';
import { readManifest } from '../readManifest';

const PNPM_WORKSPACE = 'pnpm-workspace.yaml';

/** Reads pnpm's settings in a folder. They are empty where it has no such file, and null where the file says nothing. */
const readPnpmWorkspace = async (input: {
  snapshot: Snapshot;
  folder: string;
}): Promise<Record<string, unknown> | null> => {
  const file = posix.join(input.folder, PNPM_WORKSPACE);
  const text = await input.snapshot.read(file);
  try {
    return text === null ? {} : parse(text);
  } catch (error) {
    throw new InputError(messageOf(error).split('\n')[0] as string, { file, fix: 'correct that line' });
  }
};

/** Lists the folders of a monorepo's packages, relative to its root. */
export const listWorkspaces = async (input: {
  snapshot: Snapshot;
  workspaces: unknown;
}): Promise<string[]> => {
  const { snapshot, workspaces } = input;
  const pnpm = await readPnpmWorkspace({ snapshot, folder: '.' });
  if (!pnpm)
    throw new InputError('the file is empty, so it cannot say whether a workspace provides a role', {
      file: PNPM_WORKSPACE,
      fix: 'restore it from git, or write `packages: []` into it',
    });
  const patterns = [workspaces, (workspaces as { packages?: unknown })?.packages, pnpm.packages]
    .flat()
    .filter((pattern) => typeof pattern === 'string')
    .map((pattern) => `${pattern.replace(/\/$/, '')}/package.json`);
  const options = { cwd: snapshot.root, ignore: ['**/node_modules/**'], expandDirectories: false };
  // A glob tries each pattern on each folder, so a long list of plain paths is kept out of it.
  const plain = patterns.filter((pattern) => !isDynamicPattern(pattern));
  const globs = patterns.filter((pattern) => isDynamicPattern(pattern));
  const exclusions = globs.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1));
  const [matched, excluded] = await Promise.all([glob(globs, options), glob(exclusions, options)]);
  const folders = new Set([...plain, ...matched].map((file) => posix.dirname(posix.normalize(file))));
  for (const file of [...excluded, 'package.json']) folders.delete(posix.dirname(file));
  return [...folders].sort();
};

/** Lists the packages whose range is overridden, by the top package.json or by pnpm's settings beside it. */
export const listOverridden = async (input: {
  snapshot: Snapshot;
  /** The lockfile's path, if there is one. */
  lockPath: string | undefined;
}): Promise<Set<string>> => {
  const { snapshot } = input;
  const folder = posix.dirname(input.lockPath ?? '.');
  const manifest = (await readManifest({ snapshot, folder }))?.document.value ?? {};
  const keys = [manifest, manifest.pnpm, await readPnpmWorkspace({ snapshot, folder })]
    .filter(isRecord)
    .flatMap(({ overrides, resolutions }) => [overrides, resolutions])
    .filter(isRecord)
    .flatMap(Object.keys);
  // A key may also name a parent or a range, as in `app>name`, `**/name` and `name@1`.
  return new Set(keys.flatMap((key) => key.match(/(@[^/>@]+\/)?rhachet-(roles-|hooks)[^/>@]*/g) ?? []));
};
