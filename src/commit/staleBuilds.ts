import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { DeclaredRole } from '../domain/DeclaredRole';
import { groupBy } from '../domain/values';
import { listStaged, listTracked } from '../git/spawnGit';
import { ownCommand } from '../support/launcher';
import { isWithin, posixRelative } from '../support/paths';
import { listLoadedFiles } from './loadedFiles';
import type { PlannedCommit } from './PendingCommit';

const CODE = /\.[cm]?[jt]sx?$/;
const BUILD_FOLDER = /^(dist|build|out)\//;
const NO_SOURCE = /^\.|(^|\/)(__tests__|tests?)\/|\.(test|spec|config)\.\w+$/;

// A checkout writes a committed build and its sources in the order of their names.
const CHECKOUT_MS = 2000;

interface LinkedPackage {
  top: string;
  folder: string;
  roles: DeclaredRole[];
}

const isInRepository = ({ top, folder }: LinkedPackage): boolean => isWithin(folder, top);

const within = ({ top, folder }: LinkedPackage, paths: string[]): string[] =>
  paths.map((path) => posixRelative(folder, join(top, path)));

const listSrc = (folder: string): string[] =>
  existsSync(join(folder, 'src'))
    ? readdirSync(join(folder, 'src'), { recursive: true, encoding: 'utf8' }).map((name) => `src/${name}`)
    : [];

const isSource = (path: string): boolean =>
  CODE.test(path) && !BUILD_FOLDER.test(path) && !NO_SOURCE.test(path);

/** Finds a source that was written after the build. With `suspects`, it looks only at those. */
const findNewerSource = async (linked: LinkedPackage, suspects?: string[]): Promise<string | undefined> => {
  if (suspects && !suspects.some(isSource)) return undefined;
  const timeOf = (path: string): number =>
    statSync(join(linked.folder, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const known = new Set(
    isInRepository(linked) ? within(linked, await listTracked(linked)) : listSrc(linked.folder),
  );
  const loaded = new Set(listLoadedFiles(linked).filter((path) => CODE.test(path)));
  const build = [...loaded].filter((path) => BUILD_FOLDER.test(path) || !known.has(path));
  if (build.length === 0) return undefined;

  const builtAt = Math.max(...build.map((path) => timeOf(path) + (known.has(path) ? CHECKOUT_MS : 0)));
  return (suspects ?? [...known]).find(
    (path) => isSource(path) && !loaded.has(path) && timeOf(path) > builtAt,
  );
};

/**
 * .what = Lists the authors in linked packages whose build is older than their sources, and warns of each package.
 * .why = An old build would put old hooks back. A checkout also renews file times, so they count only if the build
 *        disagrees with the configs, or the commit changes a source.
 */
export const findStaleBuilds = async (input: PlannedCommit): Promise<string[]> => {
  const { top } = input.snapshot;
  const drifted = new Set(input.plan.findings.map(({ author }) => author));
  const frozen: string[] = [];
  for (const [source, roles] of groupBy(input.survey.roles, (role) => role.source)) {
    if (source.kind !== 'package' || !source.isLinked) continue;
    const linked = { top, folder: source.folder, roles };
    const hasDrift = roles.some(({ author }) => drifted.has(author));
    const newer = await findNewerSource(
      linked,
      hasDrift ? undefined : within(linked, await listStaged({ top })),
    );
    if (!newer) continue;
    input.warn(
      `the build of ${source.name} is older than its ${newer}, so its hooks stay as they are. Build it, then run \`${ownCommand()} sync\`.`,
    );
    frozen.push(...roles.map(({ author }) => author));
  }
  return frozen;
};
